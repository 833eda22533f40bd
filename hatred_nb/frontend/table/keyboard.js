// Playing by keyboard: arrows move among the things that can be clicked, and focus survives a redraw.
import { all, closest, one } from "../common/dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const CHOICES = [
  ".hn-dialog :is(.hn-scrolls, textarea, button)",
  "[data-target]",
  "[data-playable]",
  ".hn-map button",
  ".hn-attempt .hn-primary",
];

/** @param {Element} node */
const isShown = (node) => node.getClientRects().length > 0;

/**
 * Returns a sort key for the focus order. Cards that fit come first, and the side piles, which end the turn, last.
 * @param {Element} node
 */
const rankOf = (node) =>
  node.matches(".hn-quiet, .hn-side-pile[data-target], .hn-coach-line button") ? 2 : node.closest(".hn-near") ? 0 : 1;

/**
 * @param {HTMLElement} root
 * @param {() => void} onEscape
 */
export function enableKeys(root, onEscape) {
  let byKeyboard = false;
  root.addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  root.addEventListener("keydown", (event) => {
    byKeyboard = true;
    if (event.key === "Escape") return onEscape();
    if (!(event.key in STEPS) || closest(event, "select, input, textarea, .hn-log, .hn-scrolls, .hn-score-sheet"))
      return;
    const stops = choices();
    if (!stops.length) return;
    event.preventDefault();
    event.stopPropagation();
    const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    stops.at(at < 0 ? 0 : (at + STEPS[event.key]) % stops.length)?.focus();
  });

  function choices() {
    for (const selector of CHOICES) {
      const found = all(root, selector).filter(isShown);
      if (found.length) return found.sort((a, b) => rankOf(a) - rankOf(b));
    }
    return [];
  }

  /**
   * Runs `redraw`. If focus was in the table, it ends on the same control or on the next thing to do.
   * @param {() => void} redraw
   */
  return function keepingFocus(redraw) {
    const focused = /** @type {HTMLElement | null} */ (
      root.contains(document.activeElement) ? document.activeElement : null
    );
    const top = focused?.ariaLabel;
    redraw();
    if (!focused || one(root, "dialog[open]")) return; // the menu keeps the focus
    const { zone, action } = focused.dataset;
    const stops = choices();
    const dialogIsUp = stops[0]?.closest(".hn-dialog");
    const isAnotherCard = zone && top !== focused.ariaLabel && focused.matches(".hn-quiet");
    const isStillAControl = isShown(focused) && !zone && focused !== root && !dialogIsUp;
    if ((stops.includes(focused) && !isAnotherCard) || isStillAControl) return;
    if (focused.closest(".hn-dialog") && focused.isConnected) return;
    const inPanel = action && all(root, `:is(.hn-side, .hn-aids) [data-action="${action}"]:enabled`).find(isShown);
    const same = stops.find((node) => zone && node.dataset.zone === zone && !node.matches(".hn-quiet"));
    const next = !dialogIsUp && inPanel ? inPanel : byKeyboard || dialogIsUp ? (same ?? stops[0]) : null;
    (next ?? root).focus({ preventScroll: true });
  };
}
