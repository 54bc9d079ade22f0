/**
 * Sets the theme and the contrast. This is no module, because the page must not be painted before
 * it has run. js/browser/preferences.js stores the choices, and sends each change here.
 */

{
  const root = document.documentElement;
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");
  const contrastDevice = matchMedia("(prefers-contrast: more)");
  /** @type {{theme?: string, contrast?: string}} */
  let chosen = {};

  const apply = () => {
    const { theme = "auto", contrast = "auto" } = chosen;
    const usual = {
      theme: darkDevice.matches ? "dark" : "light",
      contrast: contrastDevice.matches ? "high" : "normal",
    };
    root.dataset.theme = theme === "auto" ? usual.theme : theme;
    root.dataset.contrast = contrast === "auto" ? usual.contrast : contrast;
    const paper = getComputedStyle(root).getPropertyValue("--paper");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  };

  try {
    const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
    const key = `wordrace:${new URL("..", src).pathname}:preferences`;
    chosen = JSON.parse(localStorage.getItem(key) ?? "null") ?? {};
  } catch {
    // Storage is blocked, so the device's look applies.
  }
  darkDevice.addEventListener("change", apply);
  contrastDevice.addEventListener("change", apply);
  addEventListener("preferences", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
  apply();
}
