/** Homework's link, which is one for the teacher and the pupils. */

import { stylesheet } from "../browser/dom.js";
import { onDemand } from "../server/on-demand.js";
import { pupilPage } from "./pupil.js";

/** @type {(homework: Challenge, info: ServerInfo, signal: AbortSignal) => Promise<HTMLElement>} */
export async function homeworkPage(homework, info, signal) {
  const [teaching] = await Promise.all([
    homework.pupils && onDemand(import("./teacher.js")),
    stylesheet("homework"),
  ]);
  return (teaching?.teacherPage ?? pupilPage)(homework, info, signal);
}
