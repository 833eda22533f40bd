// The slider and the buttons that step through a game.
import { el, patchedRegion, region, setText } from "./dom.js";
import { actionButton, cardRows, settingRow } from "./panels.js";

const SYMBOLS = { first: "«", back: "‹", forward: "›", last: "»" };

export function makeScrubber(table) {
  let wanted = null; // where the viewer is going, while the kernel has yet to draw it
  const slider = el("input", { type: "range", min: 0, oninput: () => go(Number(slider.value)) });
  const steps = Object.entries(SYMBOLS).map(([name, symbol]) => [name, el("button.hn-button.hn-step", { onclick: () => step(name) }, symbol)]);
  const parts = { count: el("span.hn-move-count"), chooser: el(".hn-chooser"), exits: el(".hn-buttons.hn-exits") };
  const bar = el(".hn-scrub.hn-aids", {}, steps.map(([, button]) => button), slider, Object.values(parts));
  const heaps = el(".hn-spread-out");

  table.root.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    if (name && table.state.replay && !event.defaultPrevented && !event.target.matches("input, select")) step(name);
  });

  function step(name) {
    const { move, last } = table.state.replay;
    const from = wanted ?? move;
    go(Math.max(0, Math.min(last, { first: 0, back: from - 1, forward: from + 1, last }[name])));
  }

  // One request at a time, so that scrubbing builds no backlog.
  async function go(move) {
    const underWay = wanted !== null;
    wanted = move;
    if (underWay) return;
    for (let sent = null; sent !== wanted; ) await table.link.ask({ do: "go", value: (sent = wanted) });
    wanted = null;
    table.update();
  }

  function draw() {
    const { lang, replay } = table.state;
    const act = (button, event) => table.act(button, event);
    for (const [name, button] of steps) button.setAttribute("aria-label", replay.labels[name]);
    Object.assign(slider, { max: replay.last, value: wanted ?? replay.move, ariaLabel: replay.count });
    setText(parts.count, replay.count);
    region(parts.chooser, replay.side, (side) => settingRow(side, act));
    region(parts.exits, replay.exits, (exits) => exits.map((button) => actionButton(button, act)));
    patchedRegion(heaps, [replay.heaps, lang], () => cardRows(replay.heaps, lang));
  }

  return { bar, heaps, go, draw };
}
