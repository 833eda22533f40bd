// Dragging a card from one zone to another, by mouse, pen or finger.
import { cardBox, placeOver } from "./motion.js";

const SLACK_PX = 8;
const TARGETS = ".hn-centre [data-zone], .hn-near .hn-hand";

// `table` says whether a drag may start, and hears of its start and its end.
export function enableDrag(felt, table) {
  let drag = null;

  felt.root.addEventListener("pointerdown", (event) => {
    const node = event.target.closest(".hn-near :is(.hn-group, .hn-pile, .hn-side-pile), .hn-stock");
    if (event.button !== 0 || !node?.querySelector(".hn-card") || !table.mayMove()) return;
    drag = { node, x: event.clientX, y: event.clientY, box: cardBox(node), ghost: null };
  });

  felt.root.addEventListener("pointermove", (event) => {
    if (!drag) return;
    if (!event.buttons) return stop();
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost) {
      if (Math.hypot(dx, dy) < SLACK_PX) return;
      drag.ghost = drag.node.querySelector(".hn-card:last-of-type").cloneNode(true);
      drag.node.classList.add("hn-lifted");
      felt.air.append(drag.ghost);
      felt.root.setPointerCapture(event.pointerId);
      table.dragStarted(drag.node.dataset.zone);
    }
    drag.at = { ...drag.box, left: drag.box.left + dx, top: drag.box.top + dy };
    Object.assign(drag.ghost.style, placeOver(felt, drag.at));
  });

  felt.root.addEventListener("pointerup", (event) => {
    if (!drag?.ghost) return void (drag = null);
    const { node, at } = drag;
    const middle = [at.left + at.width / 2, at.top + at.width * 0.7];
    // A side pile ends the turn, so a card that only brushes one does not land on it.
    const onto = zoneAt(event.clientX, event.clientY, `${TARGETS}, .hn-near .hn-side-pile`) ?? zoneAt(...middle, TARGETS);
    const barelyMoved = Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < 3 * SLACK_PX;
    stop();
    table.dropped(node.dataset.zone, onto, barelyMoved ? null : at);
  });
  felt.root.addEventListener("pointercancel", stop);

  function zoneAt(x, y, selector) {
    const node = document.elementFromPoint(x, y)?.closest(selector);
    return felt.root.contains(node) ? node.dataset.zone : null;
  }

  function stop() {
    if (drag?.ghost) {
      drag.ghost.remove();
      drag.node.classList.remove("hn-lifted");
      table.dragEnded();
    }
    drag = null;
  }
}
