// Highlights the playable cards and their targets, and draws a hint's arrows.
/** @import { FeltState, Offer, Pointer } from "../types" */
import { all } from "../common/dom.js";
import { findZone } from "./felt.js";

/**
 * @param {HTMLElement} felt
 * @param {FeltState} state
 * @param {object} now
 * @param {boolean} now.mayMove
 * @param {boolean} now.glows Whether playable cards glow. They still do during a move's request, to save a repaint.
 * @param {boolean} now.isLookedAt Whether this is a replay, where only playable cards take the focus.
 * @param {string | null} now.selected
 * @param {string | null} now.dragged
 */
export function highlightZones(felt, state, { mayMove, glows, isLookedAt, selected, dragged }) {
  /** @type {Record<string, Offer>} */
  const offers = mayMove ? state.offers : {};
  const [targets, drops] = [selected, dragged].map((zone) => offers[zone ?? ""]?.targets ?? {});
  for (const node of all(felt, "button[data-zone], .hn-near .hn-hand")) {
    const zone = node.dataset.zone ?? "";
    const isTarget = zone in targets;
    node.toggleAttribute("data-playable", zone in offers && !isTarget);
    node.toggleAttribute("data-target", isTarget);
    node.toggleAttribute("data-drop", zone in drops);
    if (isLookedAt && node.matches("button")) node.tabIndex = zone in offers || isTarget ? 0 : -1;
    else node.removeAttribute("tabindex");
    const offer = glows && !isTarget ? state.offers[zone] : undefined;
    node.classList.toggle("hn-lit", offer?.quiet === false);
    node.classList.toggle("hn-quiet", offer?.quiet === true);
    node.classList.toggle("hn-spare", offer?.spare === true);
    node.classList.toggle("hn-selected", zone === selected);
    node.ariaDescription = isTarget || offers[zone]?.quiet === false ? state.labels.playable : null;
  }
}

/**
 * @param {HTMLElement} felt
 * @param {Pointer | null} pointer
 * @param {string | null} selected
 */
export function drawPointer(felt, pointer, selected) {
  const zones = pointer ? [selected === pointer.source ? pointer.target : pointer.source] : [];
  if (pointer?.both && !pointer.target.startsWith("hand:")) zones.push(pointer.target);
  const nodes = zones.map((zone) => findZone(felt, zone));
  for (const node of all(felt, "[data-zone]")) node.classList.toggle("hn-pointed", nodes.includes(node));
}
