// A link to pass on, with its QR code.
/** @import { Invitation } from "../types" */
import { copyControls } from "./controls.js";
import { el, svg } from "./dom.js";

const MARGIN = 4; // the width of the white border that a scanner needs, in QR modules

/** @param {string[]} rows */
export function qrCode(rows) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index + MARGIN} ${y + MARGIN}h${run[0].length}v1h-${run[0].length}z`),
  );
  return svg(
    "svg",
    { class: "hn-qr", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" },
    svg("path", { d: runs.join("") }),
  );
}

/**
 * @param {Invitation} invitation
 * @param {string} name
 * @param {{ copy: string, copied: string }} labels
 * @param {boolean} isSecret Whether the link is for its owner alone, and not an invitation to send.
 */
export function invitationBox({ link, code, warning }, name, labels, isSecret = false) {
  const { field, button } = copyControls(link, name, labels);
  return el(
    ".hn-invite",
    { "data-invite": !isSecret && link },
    qrCode(code),
    el("p.hn-address", {}, link.replace(/^http:\/\//, "")),
    el(".hn-copy-row", {}, field, button),
    warning && el("p.hn-warning", {}, warning),
  );
}
