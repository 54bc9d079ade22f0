/** The one field that takes any code or link. */

import { fill, h } from "../browser/dom.js";
import { go, goWhenAnswered, ROOT, urlOf } from "../browser/navigation.js";
import { REPLACES_PLAYER, signInButton } from "../player/sign-in.js";
import { asRefusal, Refusal } from "../server/refusal.js";
import { call } from "../server/rest.js";
import { t } from "../text/catalogue.js";
import { findCode } from "../text/codes.js";
import { field, form, VERBATIM } from "../widgets/forms.js";

/** @param {ServerInfo} info */
export function codeField(info) {
  const entry = field(t("codeField.label"), {
    ...VERBATIM,
    name: "pasted",
    required: true,
    autocapitalize: "characters",
    placeholder: t("codeField.placeholder"),
    enterkeyhint: "go",
  });
  const wayOn = h("div", "stack tight");
  entry.addEventListener("input", () => fill(wayOn));

  /** @type {(detail: string, way?: Child) => never} */
  const refuse = (detail, way) => {
    fill(wayOn, way);
    throw new Refusal({ code: "bad_request", detail });
  };
  /** @param {string} code */
  const toSignIn = (code) =>
    refuse(t("codeField.isForSigningIn"), signInButton("button", REPLACES_PLAYER, code));

  /** @param {string} [address] */
  function refuseIfElsewhere(address) {
    const other = address && otherServer(address, info);
    if (!other) return;
    const open = h("a", { href: other.href, class: "button" }, t("codeField.openOnOtherServer"));
    refuse(t("codeField.otherServer", { host: other.host }), open);
  }

  /** @param {Record<string, string>} values */
  async function follow({ pasted = "" }) {
    const found = findCode(pasted);
    if (!found) return refuse(t("codeField.noCode", { example: "K7QM2XWP" }));
    if (found.recovery) return toSignIn(found.code);
    if (found.path) {
      refuseIfElsewhere(found.address);
      return go(found.path);
    }
    // A projector is nobody, which only a page that is loaded afresh can be.
    const forWall = /[?&]projector\b/.test(found.address ?? "");
    const toWall = (/** @type {string} */ path) => location.assign(urlOf(`${path}?projector`));
    try {
      await goWhenAnswered(pathOf(found), forWall ? toWall : go);
    } catch (error) {
      const { code, reason } = asRefusal(error);
      if (reason === "sign_in_code") return toSignIn(found.code);
      // A server may have many addresses, so only an unknown code shows that it is another one.
      if (code === "not_found") refuseIfElsewhere(found.address);
      throw error;
    }
  }
  return h("div", "stack tight", form(entry, t("codeField.join"), follow, "inline"), wayOn);
}

/** @param {import("../text/codes.js").Found} found */
async function pathOf({ code, fragment = "" }) {
  // In the body, because it may be a sign-in code, and a proxy logs addresses.
  /** @type {Destination} */
  const { kind, id, current, match } = await call("POST", "codes", { code });
  // A record's address begins with the first letter of its kind.
  const path = match ? `m/${match}` : `${kind[0]}/${fragment ? id : (current ?? id)}`;
  return path + fragment;
}

/**
 * @param {string} address a link, with or without its scheme
 * @param {ServerInfo} info
 */
function otherServer(address, { public_url, lan_url }) {
  const whole = /^https?:/i.test(address) ? address : `${location.protocol}//${address}`;
  if (!URL.canParse(whole)) return null;
  const url = new URL(whole);
  const rootOf = (/** @type {URL} */ { host, pathname }) =>
    host + pathname.replace(/(\/[bgcml]\/[\w-]+|\/daily)?\/?$/i, "");
  const ours = [ROOT, public_url, lan_url].map((root) => root && rootOf(new URL(root)));
  return ours.includes(rootOf(url)) ? null : url;
}
