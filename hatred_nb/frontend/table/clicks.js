// Turns a click or a drag into an action, using only Python's offers and no rule of the game.
/** @import { Offer, Option } from "../types" */

/**
 * @typedef {{ kind: "select", zone: string | null }
 *   | { kind: "explain", zone: string, onto: string | null }
 *   | { kind: "move", move: string }
 *   | { kind: "confirm", move: string, question: string }
 *   | { kind: "choose", options: Option[] }} Action
 */

/**
 * @param {Record<string, Offer>} offers
 * @param {string | null} selected
 * @param {string | undefined} zone The zone that was clicked, or undefined for the bare felt.
 * @returns {Action}
 */
export function actionForClick(offers, selected, zone) {
  if (zone && selected && (zone.startsWith("centre:") || offers[selected]?.targets[zone])) {
    return actionForDrag(offers, selected, zone, false);
  }
  if (!zone || zone === selected) return { kind: "select", zone: null };
  const offer = offers[zone];
  if (!offer) return { kind: "explain", zone, onto: null };
  if (offer.click) return { kind: "move", move: offer.click };
  const targets = Object.keys(offer.targets);
  return targets.length === 1 ? actionForDrag(offers, zone, targets[0], false) : { kind: "select", zone };
}

/**
 * @param {Record<string, Offer>} offers
 * @param {string} zone
 * @param {string} onto
 * @param {boolean} wasDragged If true, no confirmation is asked, since a drag's target is unambiguous.
 * @returns {Action}
 */
export function actionForDrag(offers, zone, onto, wasDragged) {
  const options = offers[zone]?.targets[onto];
  if (!options) return { kind: "explain", zone, onto };
  const [{ move, question }] = options;
  if (question && !wasDragged) return { kind: "confirm", move, question };
  return options.length === 1 ? { kind: "move", move } : { kind: "choose", options };
}
