// The controls around the felt in a replay.
/** @import { Connection, Proposal, ReplayState, Shown } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { actionButtons } from "../common/controls.js";
import { el, one, renderIfChanged } from "../common/dom.js";
import { waitForStillFinger } from "../common/taps.js";
import { makeCurve } from "./curve.js";
import { reviewBox } from "./review.js";
import { makeSlider } from "./slider.js";

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} felt
 * @param {Connection} connection
 * @param {Act} act
 */
export function makeReplay(root, felt, connection, act) {
  const aids = el(".hn-aids.hn-buttons.hn-attempt");
  const review = el(".hn-aids.hn-review");
  const sliderBar = makeSlider(root, connection, act);
  const curve = makeCurve(sliderBar.go);
  const below = el(".hn-below", {}, aids, curve.root, sliderBar.bar, sliderBar.heaps);
  const proposal = el(".hn-proposal", { "aria-live": "polite" });
  root.prepend(proposal);
  /** @type {boolean | undefined} */
  let wasOpen;

  return {
    parts: [below, review],
    /** @param {Shown<ReplayState> | null} state */
    draw(state) {
      const isNewScreen = wasOpen === !state;
      wasOpen = Boolean(state);
      root.classList.toggle("hn-replay", wasOpen);
      root.classList.toggle("hn-reviewing", Boolean(state?.review));
      below.hidden = !state;
      review.hidden = !state?.review;
      const hasNewAids = renderIfChanged(aids, state?.aids, (buttons) => actionButtons(buttons, act));
      renderIfChanged(review, state?.review, (panel) => reviewBox(panel, act));
      /** @param {Proposal} _ */
      const offer = ({ text, buttons }) => [el("span", {}, text), actionButtons(buttons, act)];
      if (renderIfChanged(proposal, state?.proposal, offer)) waitForStillFinger(proposal, true);
      sliderBar.draw(state);
      curve.draw(state?.curve ?? null, state?.replay.move ?? 0);
      // New buttons above the bar move it, and may put another control under the finger.
      if (hasNewAids) waitForStillFinger(sliderBar.bar, false, ".hn-exits button, label, input");
      if (hasNewAids && state?.aids) {
        felt.scrollIntoView({ block: "nearest" });
        one(felt, ".hn-lit[data-playable]")?.focus({ preventScroll: true });
      } else if (isNewScreen && root.getBoundingClientRect().top < 0) root.scrollIntoView({ block: "start" });
    },
  };
}
