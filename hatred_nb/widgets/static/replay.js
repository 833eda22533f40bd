// hn.Replay: the table with a slider under it.
import { el, patchedRegion, region, setText } from "./dom.js";
import { cardRows, settingRow } from "./panels.js";
import { renderer, TableView } from "./table-view.js";

const SYMBOLS = { first: "«", back: "‹", forward: "›", last: "»" };

class ReplayView extends TableView {
  wanted = null; // where the viewer is going, while the kernel has yet to draw it

  constructor(model, host) {
    super(model, host);
    this.slider = el("input", { type: "range", min: 0, oninput: () => this.go(Number(this.slider.value)) });
    this.steps = Object.fromEntries(
      Object.entries(SYMBOLS).map(([name, symbol]) => [name, el("button.hn-button", { onclick: () => this.step(name) }, symbol)]),
    );
    this.count = el("span.hn-move-count");
    this.chooser = el(".hn-chooser");
    this.heaps = el(".hn-spread-out");
    const bar = el(".hn-scrub.hn-aids", {}, Object.values(this.steps), this.slider, this.count, this.chooser);
    this.root.append(bar, this.heaps);
    this.root.classList.add("hn-replay");
    this.root.addEventListener("keydown", (event) => {
      const name = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
      if (name && !event.target.matches("input, select")) this.step(name);
    });
  }

  step(name) {
    const { move, last } = this.state.replay;
    const from = this.wanted ?? move;
    this.go(Math.max(0, Math.min(last, { first: 0, back: from - 1, forward: from + 1, last }[name])));
  }

  // One request at a time, so that scrubbing builds no backlog.
  async go(move) {
    const underWay = this.wanted !== null;
    this.wanted = move;
    if (underWay) return;
    for (let sent = null; sent !== this.wanted; ) await this.link.ask({ do: "go", value: (sent = this.wanted) });
    this.update({ wanted: null });
  }

  drawControls() {
    super.drawControls();
    const { lang, replay } = this.state;
    const { move, last, count, labels, side, heaps } = replay;
    for (const part of [this.felt.middle, this.felt.near]) for (const node of part.querySelectorAll("button")) node.tabIndex = -1;
    for (const [name, button] of Object.entries(this.steps)) button.setAttribute("aria-label", labels[name]);
    Object.assign(this.slider, { max: last, value: this.wanted ?? move, ariaLabel: count });
    setText(this.count, count);
    region(this.chooser, side, () => settingRow(side, (request) => this.act(request)));
    patchedRegion(this.heaps, [heaps, lang], () => cardRows(heaps, lang));
  }
}

export default { render: renderer(ReplayView) };
