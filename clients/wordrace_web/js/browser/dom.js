/** Building the page. Strings only ever become text nodes, so no name can become markup. */

/** @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Value */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, Value>} [attributes] a class list, or attributes and `on…` listeners
 * @param {Child[]} children
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  const given = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(given)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refill `element` only if `state` has changed, so that a push does not swallow a tap on a
 * button that it leaves as it is. The focus stays on the control of the same name.
 * @param {Element} element
 * @param {unknown} state
 * @param {() => Child} draw
 */
export function redraw(element, state, draw) {
  const key = JSON.stringify(state);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const nameOf = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, draw());
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, a")]);
  controls.find((control) => nameOf(control) === nameOf(focused))?.focus();
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Set CSS variables. The Content-Security-Policy forbids `style` attributes, but not this.
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * Play the animation of a class again.
 * @param {HTMLElement} element
 * @param {string} name
 */
export function animate(element, name) {
  element.classList.remove(name);
  element.getBoundingClientRect(); // forces a layout, without which the two changes cancel out
  element.classList.add(name);
}

/** @param {string} id an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Put the focus on a new screen's heading, where a screen reader then begins.
 * @param {HTMLElement} screen
 */
export function focusScreen(screen) {
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  const field = matchMedia("(hover: hover)").matches && screen.querySelector("[data-focus]");
  /** @type {HTMLElement | null} */ (field || heading)?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {File} file */
export function saveFile(file, name = file.name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
