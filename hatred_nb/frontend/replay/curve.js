// Plots the winning chances over a game. The slider does the same by keyboard, so the plot takes no focus.
/** @import { Curve } from "../types" */
import { el, placed, renderIfChanged, setText, svg } from "../common/dom.js";
import { waitForStillFinger } from "../common/taps.js";

const MARK_PX = 20;

/** @param {(move: number) => void} go */
export function makeCurve(go) {
  const caption = el("p.hn-caption");
  const [lines, cursor] = [el(".hn-lines"), el("span.hn-cursor")];
  const plot = el(".hn-plot", { role: "img" }, cursor, lines);
  const root = el(".hn-curve", { hidden: true }, caption, plot);
  let last = 1;

  plot.onpointerdown = plot.onpointermove = (event) => {
    if (!event.buttons) return;
    const { left, width } = plot.getBoundingClientRect();
    go(Math.round(last * Math.max(0, Math.min(1, (event.clientX - left) / width))));
  };

  /** @param {number} index */
  const across = (index) => index / Math.max(1, last);

  /**
   * @param {Curve | null} curve
   * @param {number} move
   */
  function draw(curve, move) {
    if (curve && root.hidden) waitForStillFinger(root, true, ".hn-plot");
    root.hidden = !curve;
    if (!curve) return;
    const { title, chances, levels, marks } = curve;
    last = chances.length - 1;
    setText(caption, title);
    plot.ariaLabel = title;
    placed(cursor, { left: across(move) });
    renderIfChanged(lines, [chances, levels, marks], () => {
      const points = chances.map((chance, index) => `${across(index)},${1 - chance}`).join(" ");
      const places = marks.map((index) => ({ left: across(index), bottom: chances[index] }));
      const spread = spreadMarks(places, MARK_PX / (plot.clientWidth || 600), MARK_PX / (plot.clientHeight || 84));
      return [
        levels.map(([level, label]) => placed(el("span.hn-level", {}, el("span", {}, label)), { bottom: level })),
        svg(
          "svg",
          { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
          svg("polygon", { points: `0,1 ${points} ${across(last)},1` }),
          svg("polyline", { points }),
        ),
        spread.map((at, rank) => placed(el("span.hn-mark", {}, rank + 1), at)),
      ];
    });
  }

  return { root, draw };
}

/**
 * Returns the marks' places, with any that would hide another moved up or down to the nearest free place.
 * @param {{ left: number, bottom: number }[]} places
 * @param {number} wide A mark's size, as a share of the plot's.
 * @param {number} high
 */
export function spreadMarks(places, wide, high) {
  /** @type {typeof places} */
  const taken = [];
  for (const { left, bottom } of places) {
    const levels = [0, -1, 1, -2, 2, -3, 3, -4, 4]
      .map((step) => bottom + step * high)
      .filter((level) => level >= 0 && level <= 1);
    const free = levels.find((level) =>
      taken.every((other) => Math.abs(other.left - left) > wide || Math.abs(other.bottom - level) > high * 0.95),
    );
    taken.push({ left, bottom: free ?? bottom });
  }
  return taken;
}
