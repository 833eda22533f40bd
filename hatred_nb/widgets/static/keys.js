// Playing by keyboard: arrows move among the things that can be clicked, and focus survives a redraw.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function enableKeys(root, onEscape) {
  let byKeyboard = false;
  root.addEventListener("pointerdown", () => (byKeyboard = false));
  root.addEventListener("keydown", (event) => {
    byKeyboard = true;
    if (event.key === "Escape") return onEscape();
    if (!(event.key in STEPS) || event.target.matches("select, input, .hn-log, .hn-scrolls")) return;
    const stops = choices();
    if (!stops.length) return;
    event.preventDefault();
    event.stopPropagation();
    const at = stops.indexOf(document.activeElement);
    stops.at(at < 0 ? 0 : (at + STEPS[event.key]) % stops.length).focus();
  });

  function choices() {
    for (const selector of [".hn-dialog :is(.hn-scrolls, button)", "[data-target]", "[data-playable]", ".hn-map button", ".hn-attempt .hn-primary"]) {
      const found = [...root.querySelectorAll(selector)].filter((node) => node.getClientRects().length);
      // Cards that fit come first, and the side piles, where a card ends the turn, come last.
      const place = (node) => (node.matches(".hn-quiet, .hn-side-pile[data-target]") ? 2 : node.closest(".hn-near") ? 0 : 1);
      if (found.length) return found.sort((a, b) => place(a) - place(b));
    }
    return [];
  }

  // Runs `redraw`. If focus was in the table, it ends on the same control or on the next thing to do.
  return function keepingFocus(redraw) {
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    const top = focused?.ariaLabel;
    redraw();
    if (!focused) return;
    const { zone, action } = focused.dataset;
    const isShown = (node) => node.getClientRects().length > 0;
    const inPanel = action && [...root.querySelectorAll(`:is(.hn-side, .hn-aids) [data-action="${action}"]:enabled`)].find(isShown);
    const stops = choices();
    const dialogIsUp = stops[0]?.closest(".hn-dialog");
    const hasMoved = focused.dataset.zone && top !== focused.ariaLabel; // the zone shows another card now
    if ((stops.includes(focused) && !(hasMoved && focused.matches(".hn-quiet"))) || (isShown(focused) && !zone && focused !== root && !dialogIsUp)) return;
    if (focused.closest(".hn-dialog") && focused.isConnected) return;
    const same = stops.find((node) => zone && node.dataset.zone === zone && !node.matches(".hn-quiet"));
    const next = !dialogIsUp && inPanel ? inPanel : byKeyboard || dialogIsUp ? (same ?? stops[0]) : null;
    (next ?? root).focus({ preventScroll: true });
  };
}
