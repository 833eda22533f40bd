// hn.learn(): the table with a coach beside it, and the map of lessons.
import { el, region } from "./dom.js";
import { lessonMap } from "./lesson-map.js";
import { actionButton } from "./panels.js";
import { storedItems, storeItem } from "./storage.js";
import { renderer, TableView } from "./table-view.js";

class LearnView extends TableView {
  constructor(model, host) {
    super(model, host);
    this.words = el(".hn-words", { "aria-live": "polite" });
    this.aids = el(".hn-aids.hn-buttons");
    this.notes = el(".hn-notes");
    this.map = el(".hn-map");
    this.layout.prepend(el(".hn-coach", {}, this.words, this.aids, this.notes));
    this.root.prepend(this.map);
    this.root.classList.add("hn-learn");
    this.link.ask({ do: "restore", value: storedItems("step") });
  }

  receive(first) {
    const { marks, coach, cut } = this.model.get("_state");
    const stored = storedItems("step");
    for (const [step, mark] of Object.entries(marks)) {
      if (stored[step] !== mark && stored[step] !== "alone") storeItem("step", step, mark);
    }
    if (cut || first) this.coach = coach;
    const wasOnMap = Boolean(this.state?.map);
    super.receive(first);
    const isNewScreen = !first && (cut || wasOnMap !== Boolean(this.state.map));
    if (isNewScreen && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView({ block: "start" });
  }

  // The coach speaks of a move only once it has been shown.
  show(frame, state, skipped) {
    if (frame === state.frames.at(-1)) this.coach = state.coach;
    super.show(frame, state, skipped);
    if (this.pacer.idle && this.coach.mistake && this.notice) this.update({ notice: "" }); // the task has been set again
  }

  drawControls() {
    super.drawControls();
    const { map } = this.state;
    const { title, count, text, solved, remark, mistake, coached, buttons, notes } = this.coach;
    const act = (button, event) => this.act(button, event);
    this.layout.hidden = Boolean(map);
    region(this.map, map, () => lessonMap(map, act));
    const isNew = region(this.words, [title, count, text, solved, remark], () => [
      el(".hn-heading", {}, el("h2", {}, title), el("span", {}, count)),
      el(`p.hn-task${solved ? ".hn-solved" : ""}`, {}, text),
      remark && el(`p.hn-remark${mistake ? ".hn-mistake" : coached ? ".hn-advice" : ""}`, {}, remark),
    ]);
    if (isNew && (mistake || solved) && this.hasActed) this.words.scrollIntoView({ block: "nearest" });
    region(this.notes, notes, () => notes.map((note) => el("p", {}, note)));
    region(this.aids, !map && buttons, () => buttons.map((button) => actionButton(button, act)));
  }
}

export default { render: renderer(LearnView) };
