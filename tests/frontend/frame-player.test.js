import assert from "node:assert/strict";
import { test } from "node:test";
import { QUIET_MS } from "../../hatred_nb/frontend/common/taps.js";
import { makeCurtainGuard } from "../../hatred_nb/frontend/table/curtain.js";
import { makeFramePlayer } from "../../hatred_nb/frontend/table/frame-player.js";

function paced({ mock }) {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const shown = [];
  const pacer = makeFramePlayer((frame, _, skipped) =>
    shown.push([...skipped, frame].map(({ name }) => name).join("")),
  );
  const add = (holds, state) => {
    const frames = Object.entries(holds).map(([name, hold]) => ({ name, hold }));
    pacer.add({ frames, pace: 1, cut: false, status: "your-move", ...state });
  };
  const after = (ms) => {
    mock.timers.tick(ms);
    return shown.join(" ");
  };
  return { pacer, add, after };
}

test("each frame is held for its time at the pace, and the last is not waited on", (t) => {
  const { pacer, add, after } = paced(t);
  add({ a: 100, b: 100 }, { pace: 2 });
  assert.deepEqual([after(199), pacer.idle, after(1), pacer.idle], ["a", false, "a b", true]);
});

test("with no pauses only the last frame is drawn", (t) => {
  const { add, after } = paced(t);
  add({ a: 100, b: 100, c: 100 }, { pace: 0 });
  assert.equal(after(0), "abc");
});

test("a cut drops what has not been shown", (t) => {
  const { add, after } = paced(t);
  add({ a: 100, b: 100 });
  add({ c: 0 }, { cut: true });
  assert.equal(after(1000), "a c");
});

test("a bot's next move waits for its last to be seen, and a person's does not", (t) => {
  const { add, after } = paced(t);
  add({ a: 100 }, { status: "waiting" });
  add({ b: 100 });
  assert.deepEqual([after(99), after(1)], ["a", "a b"]);
  add({ c: 100 });
  assert.equal(after(0), "a b c");
});

test("a click hurries the rest", (t) => {
  const { pacer, add, after } = paced(t);
  add({ a: 1000, b: 1000, c: 0 });
  pacer.hurry();
  assert.deepEqual([after(0), after(150)], ["a b", "a b c"]);
});

test("the curtain's button wakes only when the tapping has stopped", ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const guard = makeCurtainGuard(() => {});
  guard.see(1);
  for (let tap = 0; tap < 5; tap++) {
    mock.timers.tick(QUIET_MS - 1);
    guard.touch();
    assert.ok(guard.isWaiting);
  }
  mock.timers.tick(QUIET_MS);
  guard.see(1);
  guard.touch();
  assert.ok(!guard.isWaiting);
});
