/**
 * Drops the second of two quick taps in one place. The first may have brought something else
 * there, such as a confirmation or the next Remove, or may already have made what it asked for.
 */

// A mouse's clicks are counted by the system. Safari does not count a finger's.
const PAIR_MS = 500;
const PAIR_PX = 40;

/**
 * The last tap, if it was on a control. `repeats` is that control, if it may be tapped again.
 * @type {{at: number, x: number, y: number, repeats: Element | null} | null}
 */
let first = null;
let byFinger = false;
let quick = false;

/** The control that was just tapped has begun something that is not to be done twice. */
export function actOnce() {
  if (first) first.repeats = null;
}

/** Something has appeared only now, so a tap that is already on its way was not meant for it. */
export function guardAfresh() {
  if (first) first.at = Math.max(first.at, performance.now());
}

/** @param {Event} event a dialog is its target only when its backdrop is tapped */
const controlOf = ({ target }) =>
  target instanceof Element &&
  (target.matches("dialog") ? target : target.closest("a, button:not(.key)"));

/** @param {Element} control which may have been drawn again since the first tap */
const nameOf = (control) => control.tagName + (control.ariaLabel ?? control.textContent);

/** @param {MouseEvent} event */
function dropIfSecond(event) {
  // A click from a keyboard has no `detail`.
  if (!first || (event.type === "click" && !event.detail)) return false;
  if (byFinger ? !quick : event.detail < 2) return false;
  const control = controlOf(event);
  if (control && first.repeats && nameOf(control) === nameOf(first.repeats)) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  byFinger = event.pointerType !== "mouse";
  quick =
    first !== null &&
    event.timeStamp - first.at < PAIR_MS &&
    Math.hypot(event.clientX - first.x, event.clientY - first.y) < PAIR_PX;
  dropIfSecond(event);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const at = event.timeStamp;
  if (dropIfSecond(event) && first) {
    first.at = at;
    return;
  }
  const repeats = event.detail > 0 && controlOf(event);
  first = repeats ? { at, x: event.clientX, y: event.clientY, repeats } : null;
}

addEventListener("pointerdown", onPointerDown, { capture: true });
addEventListener("mousedown", dropIfSecond, { capture: true });
addEventListener("click", onClick, { capture: true });
