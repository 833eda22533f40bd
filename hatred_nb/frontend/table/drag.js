// Dragging a card from one zone to another, by mouse, pen or finger.
/** @import { Felt } from "./felt.js" */
/** @import { Box } from "./animation.js" */
import { closest } from "../common/dom.js";
import { cardBox, copyOf, placeOver, topCard } from "./animation.js";

const DRAG_THRESHOLD_PX = 8;
const REST_MS = 150; // a finger that aims at a pile stays over it for a moment, and one that swipes does not
const TARGETS = ".hn-centre [data-zone], .hn-near .hn-hand";

/**
 * @param {Felt} felt
 * @param {object} table
 * @param {() => boolean} table.mayMove
 * @param {(zone: string | null) => void} table.dragging
 * @param {(zone: string, onto: string | null, at: Box | null, isSure: boolean) => void} table.dropped With no `at`, it
 * was a click. It is not sure if the finger may have meant to scroll.
 */
export function enableDrag(felt, table) {
  /** @type {{ node: HTMLElement, zone: string, x: number, y: number, box: Box, at: Box, ghost?: HTMLElement } | null} */
  let drag = null;
  /** @type {{ zone: string | null, since: number }} The side pile that the pointer is over. */
  let over = { zone: null, since: 0 };
  // In a notebook the table is always among other cells.
  const canScroll = () => !felt.root.closest(".hn-page") || document.documentElement.scrollHeight > innerHeight + 8;

  // A swipe from a card that can only be discarded scrolls the page, if there is anywhere to scroll.
  felt.root.addEventListener(
    "touchmove",
    (event) => drag && event.cancelable && !canScroll() && event.preventDefault(),
    {
      passive: false,
    },
  );

  felt.root.addEventListener("pointerdown", (event) => {
    const node = closest(event, ".hn-near :is(.hn-group, .hn-pile, .hn-side-pile), .hn-stock");
    if (event.button !== 0 || !node || !topCard(node) || !table.mayMove()) return;
    const box = cardBox(node);
    drag = { node, zone: node.dataset.zone ?? "", x: event.clientX, y: event.clientY, box, at: box };
  });

  felt.root.addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!event.buttons) return stop();
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost) {
      if (Math.hypot(dx, dy) < DRAG_THRESHOLD_PX) return;
      drag.ghost = copyOf(topCard(drag.node));
      if (!drag.ghost) return stop();
      drag.node.classList.add("hn-lifted");
      felt.air.append(drag.ghost);
      felt.root.setPointerCapture(event.pointerId);
      table.dragging(drag.zone);
    }
    const zone = zoneAt(event.clientX, event.clientY, ".hn-near .hn-side-pile");
    if (zone !== over.zone) over = { zone, since: event.timeStamp };
    drag.at = { ...drag.box, left: drag.box.left + dx, top: drag.box.top + dy };
    Object.assign(drag.ghost.style, placeOver(felt, drag.at));
  });

  felt.root.addEventListener("pointerup", ({ clientX: x, clientY: y, pointerType, timeStamp }) => {
    if (!drag?.ghost) return stop();
    const { zone, at } = drag;
    // A side pile ends the turn, so it counts only if the pointer itself is on it, and not just the card.
    const onto =
      zoneAt(x, y, `${TARGETS}, .hn-near .hn-side-pile`) ??
      zoneAt(at.left + at.width / 2, at.top + at.width * 0.7, TARGETS);
    const barelyMoved = Math.hypot(x - drag.x, y - drag.y) < 3 * DRAG_THRESHOLD_PX;
    const isSure = pointerType === "mouse" || (!canScroll() && over.zone === onto && timeStamp - over.since > REST_MS);
    stop();
    table.dropped(zone, onto, barelyMoved ? null : at, isSure);
  });
  felt.root.addEventListener("pointercancel", stop);

  /**
   * @param {number} x
   * @param {number} y
   * @param {string} selector
   */
  function zoneAt(x, y, selector) {
    const node = document.elementFromPoint(x, y)?.closest(selector);
    return node && felt.root.contains(node) ? node.getAttribute("data-zone") : null;
  }

  function stop() {
    if (drag?.ghost) {
      drag.ghost.remove();
      drag.node.classList.remove("hn-lifted");
      table.dragging(null);
    }
    drag = null;
    over = { zone: null, since: 0 };
  }
}
