// What stands around the felt when a game is looked back on.
/** @import { Link, ReplayState, Shown } from "../types" */
/** @import { Act } from "../shared/controls.js" */
import { actionButtons } from "../shared/controls.js";
import { el, one, region } from "../shared/dom.js";
import { makeCurve } from "./curve.js";
import { reviewBox } from "./review.js";
import { makeScrubber } from "./scrubber.js";

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} felt
 * @param {Link} link
 * @param {Act} act
 */
export function makeReplay(root, felt, link, act) {
  const aids = el(".hn-aids.hn-buttons.hn-attempt");
  const review = el(".hn-aids.hn-review");
  const scrubber = makeScrubber(root, link, act);
  const curve = makeCurve(scrubber.go);
  const below = el(".hn-below", {}, aids, curve.root, scrubber.bar, scrubber.heaps);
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
      const isNewAttempt = region(aids, state?.aids, (buttons) => actionButtons(buttons, act)) && state?.aids;
      region(review, state?.review, (panel) => reviewBox(panel, act));
      scrubber.draw(state);
      curve.draw(state?.curve ?? null, state?.replay.move ?? 0);
      if (isNewAttempt) {
        felt.scrollIntoView({ block: "nearest" });
        one(felt, ".hn-lit[data-playable]")?.focus({ preventScroll: true });
      } else if (isNewScreen && root.getBoundingClientRect().top < 0) root.scrollIntoView({ block: "start" });
    },
  };
}
