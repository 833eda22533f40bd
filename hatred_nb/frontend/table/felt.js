// Draws a scene: the seats, the stock and the centre piles.
/** @import { FeltLabels, FeltState, Heap, RankGroup, Scene, SeatScene, Shown, SidePile } from "../types" */
import { el, one, patchIfChanged } from "../common/dom.js";
import { cardFace } from "../common/faces.js";

const MAX_BACKS = 12;

/** @typedef {ReturnType<typeof makeFelt>} Felt */

export function makeFelt() {
  const parts = {
    far: el(".hn-far"),
    middle: el(".hn-middle"),
    title: el("strong.hn-title"),
    text: el("span.hn-text"),
    notice: el(".hn-notice"),
    lift: el("span.hn-lift"),
    near: el(".hn-near"),
    overlay: el(".hn-overlay"),
    air: el(".hn-air"),
  };
  const status = el(
    ".hn-status",
    {},
    el(".hn-lines-of-status", {}, el("", {}, parts.title, " ", parts.text), parts.notice),
    parts.lift,
  );
  return {
    ...parts,
    status,
    root: el(".hn-felt", {}, parts.far, parts.middle, status, parts.near, parts.overlay, parts.air),
  };
}

/**
 * @param {Felt} felt
 * @param {Scene} scene
 * @param {Shown<FeltState>} state
 * @param {string | undefined} curtain The words on a curtain over the nearest hand.
 */
export function drawScene(felt, scene, { lang, labels, pace }, curtain) {
  const [near, ...far] = scene.seats;
  felt.root.classList.toggle("hn-unhurried", pace > 0);
  felt.root.classList.toggle("hn-crowded", far.length > 1);
  felt.root.classList.toggle("hn-wide-centre", scene.centre.length > 4);
  felt.root.classList.toggle("hn-with-sides", near.sides.length > 0);
  felt.root.style.setProperty("--hn-places", String(Math.min(scene.centre.length, 6)));
  patchIfChanged(felt.far, [far, lang], () => far.map((seat) => seatBox(seat, lang, labels, false)));
  patchIfChanged(felt.middle, [scene.stock, scene.centre, scene.aside, lang], () => [
    heap(scene.stock, lang, "button.hn-stock"),
    el(
      ".hn-centre",
      {},
      scene.centre.map((place) => heap(place, lang, "button")),
    ),
    heap(scene.aside, lang, ".hn-aside"),
  ]);
  patchIfChanged(felt.near, [near, labels.end, lang, curtain], () => {
    const box = seatBox(near, lang, labels, true);
    if (curtain) one(box, ".hn-fan")?.replaceWith(el(".hn-curtain", {}, curtain));
    if (near.sides.length) box.append(el("button.hn-button.hn-look", { "data-look": true }, labels.showSides));
    if (labels.end) box.append(el("button.hn-button.hn-end", { "data-zone": "end" }, labels.end));
    return box;
  });
}

/**
 * Returns the element of a zone, or of the hand that holds it if that hand lies face down.
 * @param {HTMLElement} root
 * @param {string} zone
 */
export function findZone(root, zone) {
  const hand = zone.startsWith("hand:") ? zone.split(":").slice(0, 2).join(":") : zone;
  return one(root, `[data-zone="${zone}"]`) ?? one(root, `[data-zone="${hand}"]`);
}

/**
 * @param {Heap} place
 * @param {string} lang
 * @param {string} spec
 */
function heap({ zone, top, size, label, spoken, number, standsFor }, lang, spec) {
  const depth = top ? Math.min(3, Math.ceil((size - 1) / 5)) : 0;
  const place = el(
    "span.hn-place",
    { "data-depth": depth },
    top ? cardFace(top, lang) : el("span.hn-empty", {}, number),
    standsFor && el("span.hn-stands-for", {}, standsFor),
    !number && size > 0 && el("span.hn-count", {}, size),
  );
  const role = spec.startsWith("button") ? null : "img";
  return el(
    `${spec}.hn-heap`,
    { "data-zone": zone, "aria-label": spoken, role },
    place,
    el("span.hn-label", {}, label),
  );
}

/**
 * @param {SeatScene} seat
 * @param {string} lang
 * @param {FeltLabels} labels
 * @param {boolean} near
 */
function seatBox({ name, active, left, pile, hand, sides, presence }, lang, labels, near) {
  return el(
    `.hn-seat${active ? ".hn-active" : ""}`,
    { role: "group", "aria-label": name },
    el(
      ".hn-plate",
      {},
      !near && presence && el(`span.hn-presence${presence.here ? ".hn-here" : ""}`, {}, presence.words),
      el("span.hn-name", {}, name),
      el("span.hn-left", {}, left),
    ),
    heap(pile, lang, near ? "button.hn-pile" : ".hn-pile"),
    sides.length > 0 && sidePiles(sides, lang, labels, near),
    el(
      ".hn-hand",
      { "data-zone": hand.zone },
      hand.groups
        ? el(
            ".hn-groups",
            {},
            hand.groups.map((group) => rankGroup(group, lang, near)),
          )
        : fan(hand.size, lang),
      el("span.hn-label", {}, `${hand.label}: ${hand.size}`),
    ),
  );
}

/**
 * Draws a seat's side piles. Another player's are one button, which spreads out all the cards.
 * @param {SidePile[]} sides
 * @param {string} lang
 * @param {FeltLabels} labels
 * @param {boolean} near
 */
function sidePiles(sides, lang, labels, near) {
  const piles = sides.map(({ zone, label, cards, more, spoken }) =>
    el(
      `${near ? "button" : "span"}.hn-side-pile`,
      { "data-zone": zone, "aria-label": near && spoken },
      el(
        "span.hn-place",
        {},
        cards.length ? cards.map((card) => cardFace(card, lang)) : el("span.hn-empty", {}, near && label),
        more > 0 && el("span.hn-count", {}, `+${more}`),
      ),
    ),
  );
  const content = [el("span.hn-cascades", {}, piles), el("span.hn-label", {}, labels.sides)];
  const spoken = `${sides.map((side) => side.spoken).join(". ")}. ${labels.showSides}`;
  return near
    ? el(".hn-sides", {}, content)
    : el("button.hn-sides", { "data-look": true, "aria-label": spoken }, content);
}

/**
 * @param {RankGroup} group
 * @param {string} lang
 * @param {boolean} near
 */
function rankGroup({ zone, cards, size, spoken }, lang, near) {
  return el(
    `${near ? "button" : ""}.hn-group`,
    { "data-zone": zone, "aria-label": spoken, role: near ? null : "img" },
    el(
      "span.hn-place",
      {},
      cards.map((card) => cardFace(card, lang)).reverse(),
      size > 1 && el("span.hn-count", {}, `×${size}`),
    ),
  );
}

/**
 * @param {number} size
 * @param {string} lang
 */
function fan(size, lang) {
  return el(
    ".hn-fan",
    {},
    Array.from({ length: Math.min(size, MAX_BACKS) }, () => el("span", {}, cardFace("back", lang))),
  );
}
