// What a click or a drag means, given Python's offers. It knows no rule.
/** @import { Offer, Option } from "../types" */

/**
 * @typedef {{ kind: "select", zone: string | null }
 *   | { kind: "explain", zone: string, onto: string | null }
 *   | { kind: "move", move: string }
 *   | { kind: "confirm", move: string, question: string }
 *   | { kind: "choose", options: Option[] }} Meaning
 */

/**
 * @param {Record<string, Offer>} offers
 * @param {string | null} selected
 * @param {string | undefined} zone Nothing for the bare felt.
 * @returns {Meaning}
 */
export function meaningOfClick(offers, selected, zone) {
  if (zone && selected && (zone.startsWith("centre:") || offers[selected]?.targets[zone])) {
    return meaningOfCarry(offers, selected, zone, false);
  }
  if (!zone || zone === selected) return { kind: "select", zone: null };
  const offer = offers[zone];
  if (!offer) return { kind: "explain", zone, onto: null };
  if (offer.click) return { kind: "move", move: offer.click };
  const targets = Object.keys(offer.targets);
  return targets.length === 1 ? meaningOfCarry(offers, zone, targets[0], false) : { kind: "select", zone };
}

/**
 * @param {Record<string, Offer>} offers
 * @param {string} zone
 * @param {string} onto
 * @param {boolean} wasDragged A drag cannot have been meant for the card underneath, so it needs no question.
 * @returns {Meaning}
 */
export function meaningOfCarry(offers, zone, onto, wasDragged) {
  const options = offers[zone]?.targets[onto];
  if (!options) return { kind: "explain", zone, onto };
  const [{ move, question }] = options;
  if (question && !wasDragged) return { kind: "confirm", move, question };
  return options.length === 1 ? { kind: "move", move } : { kind: "choose", options };
}
