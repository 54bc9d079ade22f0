/** Sets the theme and the contrast. preferences.js stores the choices, and sends each change here. */

import { onDevice } from "./storage.js";

export function followLook() {
  const root = document.documentElement;
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");
  const contrastDevice = matchMedia("(prefers-contrast: more)");
  /** @type {{theme?: string, contrast?: string}} */
  let chosen = onDevice.read("preferences") ?? {};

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

  darkDevice.addEventListener("change", apply);
  contrastDevice.addEventListener("change", apply);
  addEventListener("preferences", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
  // The paper's colour comes with the style sheet.
  document.addEventListener(
    "load",
    ({ target }) => target instanceof HTMLLinkElement && apply(),
    true,
  );
  apply();
}
