// The kernel sends frames as soon as it has them. This shows them one at a time.

const HURRIED = 0.15;

// `show(frame, state, skipped)` draws a frame. The last frame of the latest state is never waited on.
export function makePacer(show) {
  let queue = [];
  let timer = null;
  let pace = 1;
  let hurried = false;
  let readyAt = 0;

  function next() {
    timer = null;
    const skipped = [];
    while (queue.length) {
      const { frame, state } = queue.shift();
      const hold = frame.hold * pace * (hurried ? HURRIED : 1);
      if (queue.length && !hold) {
        skipped.push(frame);
        continue;
      }
      if (queue.length) timer = setTimeout(next, hold);
      else hurried = false;
      // A bot's next move must not cut short its last one, but a person's may.
      readyAt = state.status === "waiting" ? performance.now() + hold : 0;
      return show(frame, state, skipped);
    }
  }

  return {
    add(state, frames = state.frames) {
      pace = state.pace;
      if (state.cut || !pace) this.stop(state.cut);
      queue.push(...frames.map((frame) => ({ frame, state })));
      const wait = readyAt - performance.now();
      if (timer === null && wait > 0) timer = setTimeout(next, wait);
      else if (timer === null) next();
    },
    hurry() {
      if (timer === null) return;
      hurried = true;
      clearTimeout(timer);
      next();
    },
    stop(forget = true) {
      clearTimeout(timer);
      [timer, readyAt] = [null, 0];
      if (forget) queue = [];
    },
    get idle() {
      return timer === null;
    },
  };
}
