/** Naming a dictionary for a person. */

const SHIPPED = ["en", "es", "fr", "de", "pt", "it", "nl"];

/**
 * A shipped language in the page's language, and a host's dictionary by its own name.
 * @param {string} name
 */
export function dictionaryLabel(name) {
  if (!SHIPPED.includes(name)) return name;
  return (
    new Intl.DisplayNames(document.documentElement.lang, { type: "language" }).of(name) ?? name
  );
}
