/** A link to send, its QR code, and who it will reach. */

import { h } from "../browser/dom.js";
import { ROOT, urlOf } from "../browser/navigation.js";
import { rich, t } from "../text/catalogue.js";
import { canShare, copy, share } from "./clipboard.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;
const PRIVATE =
  /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[f[cde].*|[^.[]+|.*\.(local|lan|internal|home\.arpa))$/;

/**
 * @param {ServerInfo} info
 * @param {string} path
 * @param {string} [code] for reading aloud
 * @param {Child} [heading]
 */
export function invitation(info, path, code, heading = t("invitation.inviteFriends")) {
  const address = publicRoot(info) + path;
  const box = h("input", {
    readonly: true,
    value: address,
    "aria-label": t("invitation.linkLabel"),
  });
  box.addEventListener("focus", () => box.select());
  const send = canShare()
    ? button([icon("share"), t("invitation.shareButton")], () => share(address))
    : button([icon("copy"), t("invitation.copyButton")], () => copy(address));
  return h(
    "section",
    "card invitation",
    qrCode(address),
    h("div", "stack tight", h("h2", "", heading), code && h("p", "code", code), send),
    box,
    reach(new URL(address).hostname),
  );
}

/** @param {ServerInfo} info the server's address as others reach it, with its final slash */
export function publicRoot(info) {
  const base = info.public_url ?? ((LOOPBACK.test(location.hostname) && info.lan_url) || ROOT);
  return base.replace(/\/?$/, "/");
}

/** @param {string} address */
export function qrCode(address) {
  const src = urlOf(`v1/qr.svg?text=${encodeURIComponent(address)}`);
  return h("img", { class: "qr", src, alt: t("invitation.qrCode") });
}

/** @param {string} host */
export function reach(host) {
  const sharing = h("code", "", "wordrace serve --share");
  if (LOOPBACK.test(host)) {
    const command = h("code", "", "wordrace serve --host 0.0.0.0");
    return h("small", "", rich("invitation.onlyThisComputer", { command, sharing }));
  }
  return PRIVATE.test(host) && h("small", "", rich("invitation.onlyThisNetwork", { sharing }));
}
