/** Line icons on a grid of 24. They are decoration: the control carries the name. */

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  help: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.8-1.7 1.4-1.7 2.7M12 18.7v.1",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c1-7 15-7 16 0",
  send: "M21 3L3 10l7 4 4 7zM10 14L21 3",
  chart: "M5 20v-7M12 20V4M19 20V9",
  screen: "M3 4h18v12H3zM12 16v4M8 20h8",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  save: "M12 3v12M8 11l4 4 4-4M5 16v4h14v-4",
  enter: "M20 5v9H4M9 9l-5 5 5 5",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  again: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  offline: "M2 9a15 15 0 0 1 20 0M6.5 14a8.5 8.5 0 0 1 11 0M12 19v.1M4 3l16 18",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18",
  expand: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
