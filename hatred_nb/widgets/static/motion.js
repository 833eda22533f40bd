// Cards that slide to where they go.
import { cardFace } from "./dom.js";
import { findZone } from "./felt.js";

const FLIGHT_MS = 320;
const EASE = "cubic-bezier(.25,.7,.25,1)";

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// The box of a zone's top card.
export function cardBox(node) {
  const cards = node.querySelectorAll(".hn-card, .hn-empty");
  const box = (cards[cards.length - 1] ?? node).getBoundingClientRect();
  const width = cards.length ? box.width : Math.min(box.width, 50);
  return { left: box.left, top: box.top, width };
}

export function placeOver(felt, { left, top, width }) {
  const origin = felt.air.getBoundingClientRect();
  return { transform: `translate(${left - origin.left}px, ${top - origin.top}px)`, width: `${width}px` };
}

// Calls `redraw`, and slides the cards from where they were. `dropped` is where a dragged card was let go.
export function withMotion(felt, flights, { lang, pace }, dropped, redraw) {
  if (!pace || prefersStillness()) return redraw();
  const duration = FLIGHT_MS * Math.min(pace, 1.5);
  const before = new Map();
  for (const node of felt.root.querySelectorAll("[data-zone]")) before.set(node.dataset.zone, cardBox(node));
  const sources = flights.map(({ from }) => before.get(findZone(felt.root, from)?.dataset.zone));
  const covered = flights.map(({ to }) => findZone(felt.root, to)?.querySelector(".hn-card:last-of-type")?.cloneNode(true));
  redraw();

  for (const group of felt.root.querySelectorAll(".hn-group")) {
    const was = before.get(group.dataset.zone);
    const now = cardBox(group);
    if (!was || Math.hypot(was.left - now.left, was.top - now.top) < 14) continue;
    const from = `translate(${was.left - now.left}px, ${was.top - now.top}px)`;
    group.animate({ transform: [from, "none"] }, { duration, easing: EASE });
  }
  flights.forEach((flight, index) => {
    const target = findZone(felt.root, flight.to);
    const source = dropped ?? sources[index];
    if (!source?.width || !target) return;
    const timing = { duration, delay: index * duration * 0.18, easing: EASE, fill: "backwards" };
    const visible = target.getClientRects().length > 0;
    const end = visible ? placeOver(felt, cardBox(target)) : { ...placeOver(felt, source), opacity: 0 };
    const untilLanded = duration + timing.delay;
    if (flight.to.startsWith("centre:") && covered[index]) {
      linger(felt, covered[index], [end, end], { duration: untilLanded });
    }
    if (/^(centre|side):/.test(flight.to) || !before.has(target.dataset.zone)) {
      target.querySelector(".hn-card:last-of-type")?.animate({ opacity: [0, 0] }, untilLanded);
    }
    linger(felt, cardFace(flight.card, lang), [placeOver(felt, source), end], timing);
  });
}

function linger(felt, card, keyframes, timing) {
  felt.air.append(card);
  const animation = card.animate(keyframes, timing);
  animation.onfinish = animation.oncancel = () => card.remove();
}
