/** Whether this browser is new enough. The oldest that plays is Safari 15.0. */

export function isSupported() {
  // Every screen ends its listeners with a signal, which is the newest thing that we cannot supply.
  let takesSignal = false;
  const options = {
    get signal() {
      takesSignal = true;
      return undefined;
    },
  };
  addEventListener("probe", isSupported, options);
  return takesSignal && "ListFormat" in Intl && "DisplayNames" in Intl;
}
