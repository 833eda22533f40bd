// Python sends frames as soon as it has them. This shows them one at a time.

const HURRIED_PACE = 0.15;

/**
 * Returns a queue that plays frames. `show` draws a frame, and is given those that were skipped. There is no pause
 * after the last frame of the latest state.
 * @template {{ hold: number }} Frame
 * @template {{ frames: Frame[], pace: number, cut: boolean, status: string }} State
 * @param {(frame: Frame, state: State, skipped: Frame[]) => void} show
 */
export function makeFramePlayer(show) {
  /** @type {{ frame: Frame, state: State }[]} */
  let queue = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let pace = 1;
  let hurried = false;
  let readyAt = 0;

  function next() {
    timer = undefined;
    const skipped = [];
    for (let item = queue.shift(); item; item = queue.shift()) {
      const { frame, state } = item;
      const hold = frame.hold * pace * (hurried ? HURRIED_PACE : 1);
      if (queue.length && !hold) {
        skipped.push(frame);
        continue;
      }
      if (queue.length) timer = setTimeout(next, hold);
      else hurried = false;
      // While a bot is to move, the next state waits for this frame's pause. A person's move does not wait.
      readyAt = state.status === "waiting" ? Date.now() + hold : 0;
      return show(frame, state, skipped);
    }
  }

  function stop(forget = true) {
    clearTimeout(timer);
    [timer, readyAt] = [undefined, 0];
    if (forget) queue = [];
  }

  return {
    /** @param {State} state */
    add(state, frames = state.frames) {
      pace = state.pace;
      if (state.cut || !pace) stop(state.cut);
      queue.push(...frames.map((frame) => ({ frame, state })));
      if (timer !== undefined) return;
      const wait = readyAt - Date.now();
      if (wait > 0) timer = setTimeout(next, wait);
      else next();
    },
    hurry() {
      if (timer === undefined) return;
      hurried = true;
      clearTimeout(timer);
      next();
    },
    stop,
    get idle() {
      return timer === undefined;
    },
  };
}
