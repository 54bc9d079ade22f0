/** Prints the path of each API that Safari 15.0 on an iPad lacks, by MDN's compatibility data. */

import { createRequire } from "node:module";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const has = (feature) =>
  [feature.__compat.support.safari_ios]
    .flat()
    .some(
      ({ version_added: since, prefix, alternative_name, flags }) =>
        since && !(prefix || alternative_name || flags) && Number(since.replace("≤", "")) <= 15,
    );

function lacking(features, path = []) {
  return Object.entries(features).flatMap(([key, feature]) => {
    const name = key.replace(/_static$/, "");
    // The rest are notes on a member's behaviour, and constructors.
    if (!/^[A-Za-z0-9]+$/.test(name) || name === path.at(-1)) return [];
    const members = /^[A-Z]/.test(name) ? lacking(feature, [...path, name]) : [];
    return feature.__compat && !has(feature) ? [...members, [...path, name]] : members;
  });
}

console.log(JSON.stringify([...lacking(api), ...lacking(javascript.builtins)]));
