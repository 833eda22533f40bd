// Enables the button that shows the next player's hand only after the last player has stopped tapping.
import { QUIET_MS } from "../common/taps.js";

/** @param {() => void} onReady */
export function makeCurtainGuard(onReady) {
  /** @type {number | null} The revision of the state whose curtain is shown. */
  let guarded = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      onReady();
    }, QUIET_MS);
  }

  return {
    /** @param {number | null} revision The revision whose curtain is now shown, or null if there is none. */
    see(revision) {
      if (revision === guarded) return;
      guarded = revision;
      clearTimeout(timer);
      timer = undefined;
      if (revision !== null) wait();
    },
    touch() {
      if (timer !== undefined) wait();
    },
    get isWaiting() {
      return timer !== undefined;
    },
  };
}
