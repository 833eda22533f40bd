// Animates cards from one zone to another.
/** @import { Flight } from "../types" */
/** @import { Felt } from "./felt.js" */
import { all, one } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { findZone } from "./felt.js";

const FLIGHT_MS = 320;
const EASE = "cubic-bezier(.25,.7,.25,1)";

/** @typedef {{ left: number, top: number, width: number }} Box */

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {HTMLElement | null} zone */
export const topCard = (zone) => zone && one(zone, ".hn-card:last-of-type");

/** @param {HTMLElement | null} card */
export const copyOf = (card) => /** @type {HTMLElement | undefined} */ (card?.cloneNode(true));

/**
 * Returns the box of a zone's top card.
 * @param {HTMLElement} node
 * @returns {Box}
 */
export function cardBox(node) {
  const card = all(node, ".hn-card, .hn-empty").at(-1);
  const { left, top, width } = (card ?? node).getBoundingClientRect();
  return { left, top, width: card ? width : Math.min(width, 50) };
}

/**
 * @param {Felt} felt
 * @param {Box} box
 */
export function placeOver(felt, { left, top, width }) {
  const origin = felt.air.getBoundingClientRect();
  return { transform: `translate(${left - origin.left}px, ${top - origin.top}px)`, width: `${width}px` };
}

/**
 * Calls `redraw`, and slides the cards from where they were.
 * @param {Felt} felt
 * @param {Flight[]} flights
 * @param {{ lang: string, pace: number }} state
 * @param {Box | null} dropped Where a dragged card was let go.
 * @param {() => void} redraw
 */
export function withAnimation(felt, flights, { lang, pace }, dropped, redraw) {
  if (!pace || prefersReducedMotion()) return redraw();
  const duration = FLIGHT_MS * Math.min(pace, 1.5);
  const before = new Map(all(felt.root, "[data-zone]").map((node) => [node.dataset.zone, cardBox(node)]));
  const sources = flights.map(({ source }) => before.get(findZone(felt.root, source)?.dataset.zone));
  const covered = flights.map(({ target }) => copyOf(topCard(findZone(felt.root, target))));
  redraw();

  for (const group of all(felt.root, ".hn-group")) {
    const was = before.get(group.dataset.zone);
    const now = cardBox(group);
    if (!was || Math.hypot(was.left - now.left, was.top - now.top) < 14) continue;
    const from = `translate(${was.left - now.left}px, ${was.top - now.top}px)`;
    group.animate({ transform: [from, "none"] }, { duration, easing: EASE });
  }
  flights.forEach((flight, index) => {
    const target = findZone(felt.root, flight.target);
    const [source, under] = [dropped ?? sources[index], covered[index]];
    if (!source?.width || !target) return;
    const delay = index * duration * 0.18;
    const isVisible = target.getClientRects().length > 0;
    const end = isVisible ? placeOver(felt, cardBox(target)) : { ...placeOver(felt, source), opacity: 0 };
    if (flight.target.startsWith("centre:") && under) linger(felt, under, [end, end], { duration: duration + delay });
    if (/^(centre|side):/.test(flight.target) || !before.has(target.dataset.zone)) {
      topCard(target)?.animate({ opacity: [0, 0] }, duration + delay);
    }
    linger(felt, cardFace(flight.card, lang), [placeOver(felt, source), end], {
      duration,
      delay,
      easing: EASE,
      fill: "backwards",
    });
  });
}

/**
 * @param {Felt} felt
 * @param {Element} card
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function linger(felt, card, keyframes, timing) {
  felt.air.append(card);
  const animation = card.animate(keyframes, timing);
  animation.onfinish = animation.oncancel = () => card.remove();
}
