// Lists what is cut off, spills out of its box or lies over other text. In a dialog, only there.
async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const page = document.documentElement;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  // These have a fixed size, so a name in them may end in an ellipsis after a few letters.
  const SMALL_CARDS = ".racer bdi, .names bdi";
  const SHORTEST_NAME_EM = 2.5;
  const faults = new Set();
  const report = (element, fault) =>
    faults.add(
      `${element.parentElement.className} > ${element.localName}.${element.className} ` +
        `"${element.textContent.slice(0, 40)}" ${fault}`,
    );
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, select");
  const rectsOf = (node, from = 0, to = node.length) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  };
  const linesOf = (rects) => new Set(rects.map(({ top }) => top)).size;
  const across = (a, b) => a.left < b.left - 1.5 || a.right > b.right + 1.5;
  // A line's box is taller than its letters.
  const inked = ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + height / 4,
    bottom: bottom - height / 4,
  });
  const down = (a, b) => a.top < b.top - 1 || a.bottom > b.bottom + 1;

  if (page.scrollWidth > page.clientWidth) faults.add(`the page is ${page.scrollWidth} px wide`);
  if (page.querySelector(".arena, .projection") && page.scrollHeight > page.clientHeight)
    faults.add(`the page is ${page.scrollHeight} px high`);

  for (const part of scope.querySelectorAll(".tile, .racer, .button, .key, input, select, img")) {
    const box = part.getBoundingClientRect();
    const frame = part.parentElement.closest(".racer, .card, .verdict, .wall, .area, dialog, html");
    if (seen(part) && across(box, frame.getBoundingClientRect())) report(part, "sticks out");
    if (seen(part) && part.matches(".tile") && box.width < 2) report(part, "is too small to see");
  }

  const lines = [];
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || !seen(element) || element.closest("textarea, #toast")) continue;
    let rects = rectsOf(text).map(inked);
    if (element.matches(SMALL_CARDS) && element.scrollWidth > element.clientWidth) {
      const size = Number.parseFloat(getComputedStyle(element).fontSize);
      if (element.clientWidth < SHORTEST_NAME_EM * size) report(element, "has too little room");
      rects = [inked(element.getBoundingClientRect())];
    }
    for (const { 0: word, index } of text.data.matchAll(/(?<![\p{L}\d])[\p{L}\d%]{2,14}(?![\p{L}\d])/gu))
      if (linesOf(rectsOf(text, index, index + word.length)) > 1) report(element, `breaks ${word}`);

    let layer = null;
    for (let box = element; box !== document.body && !layer; box = box.parentElement) {
      const { display, overflowY, position } = getComputedStyle(box);
      if (display === "inline" || display === "contents") continue;
      const edges = box.getBoundingClientRect();
      const clips = overflowY === "hidden" || box.matches(".racer, .button, .wall, .area");
      if (rects.some((rect) => across(rect, edges) || (clips && down(rect, edges)))) {
        report(element, `does not fit ${box.localName}.${box.className}`);
        break;
      }
      if (position !== "static" && position !== "relative") layer = box;
    }
    lines.push(...rects.map((rect) => ({ rect, element, layer })));
  }

  for (const [at, { rect: a, element, layer }] of lines.entries()) {
    const under = lines.slice(0, at).find(
      ({ rect: b, layer: other }) =>
        layer === other &&
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1,
    );
    if (under) report(element, `lies over "${under.element.textContent.slice(0, 40)}"`);
  }
  return [...faults];
};
