// hn.Table and hn.Replay: the table, with a hint, a replay's slider or a review when the kernel sends one.
import { el, region } from "./dom.js";
import { hintBox } from "./hint.js";
import { actionButton } from "./panels.js";
import { makeScrubber } from "./replay.js";
import { makeCurve, reviewBox } from "./review.js";
import { renderer, TableView } from "./table-view.js";

class WholeTableView extends TableView {
  constructor(model, host) {
    super(model, host);
    this.hint = el(".hn-hint", { tabindex: 0, role: "note", "aria-live": "polite" });
    this.side.log.before(this.hint);
    this.aids = el(".hn-aids.hn-buttons.hn-attempt");
    this.review = el(".hn-aids.hn-review");
    this.scrubber = makeScrubber(this);
    this.curve = makeCurve(this.scrubber.go);
    this.below = el(".hn-below", {}, this.aids, this.curve.root, this.scrubber.bar, this.scrubber.heaps);
    this.layout.append(this.below, this.review);
  }

  drawControls() {
    super.drawControls();
    const { replay, review, hint, aids } = this.state;
    const act = (button, event) => this.act(button, event);
    const isNewScreen = this.root.classList.contains("hn-replay") !== Boolean(replay);
    this.root.classList.toggle("hn-replay", Boolean(replay));
    this.root.classList.toggle("hn-reviewing", Boolean(review));
    Object.assign(this.below, { hidden: !replay });
    Object.assign(this.review, { hidden: !review });
    Object.assign(this.hint, { hidden: !hint });
    if (region(this.hint, hint, hintBox) && hint) this.hint.scrollIntoView({ block: "nearest" });
    const isNewAttempt = region(this.aids, aids, () => aids.map((button) => actionButton(button, act))) && aids;
    region(this.review, review && { ...review, curve: null }, () => reviewBox(review, act));
    if (replay) this.scrubber.draw();
    this.curve.draw(review?.curve, replay?.move);
    if (isNewAttempt) {
      this.felt.root.scrollIntoView({ block: "nearest" });
      this.felt.root.querySelector(".hn-lit[data-playable]")?.focus({ preventScroll: true });
    } else if (isNewScreen && this.wasDrawn && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView({ block: "start" });
    this.wasDrawn = true;
  }
}

export default { render: renderer(WholeTableView) };
