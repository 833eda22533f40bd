// The live table. It knows no rule: the kernel says which zones may go where, and is sent the move.
import { el, installFaces, keepKeys, pickFile, region, saveFile, setText } from "./dom.js";
import { enableDrag } from "./drag.js";
import { drawScene, findZone, makeFelt } from "./felt.js";
import { enableKeys } from "./keys.js";
import { openLink } from "./link.js";
import { prefersStillness, withMotion } from "./motion.js";
import { makePacer } from "./pacer.js";
import { comparisonBox, dialogBox, drawLog, drawSide, makeSide } from "./panels.js";

const DOUBLE_CLICK_MS = 500;
const THINKING_MS = 40000;

export class TableView {
  selected = null; // the zone whose card waits for a target
  dragged = null;
  droppedAt = null;
  ownDialog = null; // one that the page opened itself
  dismissed = null; // the revision whose dialog was put away
  notice = "";
  asking = null; // the request that has had neither an answer nor its effect
  silent = false;
  hasActed = false; // a table that nobody has touched never scrolls the page
  lastClick = -Infinity;

  constructor(model, host) {
    this.model = model;
    this.felt = makeFelt();
    this.side = makeSide();
    this.speech = el(".hn-unseen", { role: "log", "aria-live": "polite" });
    this.layout = el(".hn-layout", {}, this.felt.root, this.side.root);
    this.root = el(".hn-table", { role: "group", tabindex: -1 }, this.layout, this.speech);
    host.append(this.root);

    this.link = openLink(model, (silent) => this.silent !== silent && this.update({ silent }));
    this.pacer = makePacer((...args) => this.show(...args));
    this.keepingFocus = enableKeys(this.root, () => this.update({ selected: null, ownDialog: null }));
    keepKeys(this.root);
    enableDrag(this.felt, this);
    this.felt.root.addEventListener("click", (event) => this.clicked(event));
    this.felt.root.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  }

  receive(first = false) {
    const state = this.model.get("_state");
    installFaces(state.lang, this.model.get("_faces"));
    if (state.cut || state.lang !== this.state?.lang) Object.assign(this, { notice: "", ownDialog: null });
    if (state.revision !== this.state?.revision) Object.assign(this, { selected: null, ownDialog: null, asking: null });
    this.state = state;
    if (state.status === "waiting") this.link.wait(THINKING_MS);
    const last = state.frames.at(-1);
    this.pacer.add(state, first && !state.opening ? [{ ...last, flights: [] }] : state.frames);
    if (!this.pacer.idle && this.frame) this.update();
    this.goOn();
  }

  // Long work is asked for a step at a time, so that the kernel can answer other requests in between.
  async goOn() {
    if (this.goingOn) return;
    this.goingOn = true;
    while (this.model.get("_state").next && !this.closed) {
      const answer = await this.link.ask(this.model.get("_state").next, [], THINKING_MS);
      if (!answer.notice) continue;
      this.answered(answer);
      break;
    }
    this.goingOn = false;
  }

  show(frame, state, skipped) {
    this.frame = frame;
    const log = state.log.slice(0, frame.logEnd);
    const news = [...skipped, frame];
    for (const { notice, fleeting, flights } of news) {
      if (notice) Object.assign(this, { notice, fleeting, refused: false });
      else if (this.fleeting && flights) Object.assign(this, { notice: "", fleeting: false });
    }
    this.lastMove = log.at(-1)?.tone === "other" && state.status !== "over" ? log.findLast((line) => !line.minor)?.text : "";
    this.keepingFocus(() => {
      withMotion(this.felt, frame.flights ?? [], state, this.droppedAt, () => drawScene(this.felt, frame.scene, state));
      this.droppedAt = null;
      drawLog(this.side, log);
      this.drawControls();
    });
    const turn = this.pacer.idle && `${frame.title.replace(/[^.!?…]$/, "$&.")} ${state.prompt}`;
    const lines = [...news.slice(-8).map((shown) => shown.text), turn];
    // The same position may be sent many times over, as while a review is worked out.
    const spoken = JSON.stringify([lines, frame.logEnd]);
    if (spoken !== this.spoken) this.announce(...lines);
    this.spoken = spoken;
  }

  announce(...lines) {
    this.speech.append(...lines.filter(Boolean).map((line) => el("p", {}, line)));
    while (this.speech.children.length > 12) this.speech.firstChild.remove();
  }

  update(changes = {}) {
    Object.assign(this, changes);
    this.keepingFocus(() => this.drawControls());
  }

  get settled() {
    return this.pacer.idle && !this.asking;
  }

  mayMove() {
    return this.settled && !this.ownDialog && Object.keys(this.state.offers).length > 0;
  }

  drawControls() {
    const { state, frame, felt, root } = this;
    const { labels } = state;
    const dialog = this.dialog();
    if (root.lang !== state.lang) root.lang = state.lang; // setting it restyles every card
    root.setAttribute("aria-label", labels.table);
    root.dataset.status = this.settled ? state.status : "waiting";
    // A sentence that names the player needs no title that does too.
    setText(felt.title, !this.pacer.idle && frame.text && frame.flights?.length ? "" : frame.title);
    const notice = this.silent && !root.closest(".hn-page") ? labels.silent : this.notice; // the site has a banner
    const text = !this.pacer.idle ? (frame.text ?? "") : (state.offers[this.selected]?.ask ?? state.prompt);
    setText(felt.text, text === notice || (notice && this.refused) ? "" : text);
    setText(felt.notice, notice || (this.pacer.idle && this.lastMove) || "");
    felt.notice.classList.toggle("hn-loud", Boolean(notice));

    const offers = this.mayMove() ? state.offers : {};
    const targets = (zone) => offers[zone]?.targets ?? {};
    for (const node of felt.root.querySelectorAll("button[data-zone], .hn-near .hn-hand")) {
      const { zone } = node.dataset;
      const isTarget = zone in targets(this.selected);
      node.toggleAttribute("data-playable", zone in offers && !isTarget);
      node.toggleAttribute("data-target", isTarget);
      if (state.replay && node.matches("button")) node.tabIndex = zone in offers || isTarget ? 0 : -1;
      else node.removeAttribute("tabindex");
      node.toggleAttribute("data-drop", zone in targets(this.dragged));
      // The glow outlasts the request, so that the page repaints once for a move and not twice.
      const offer = this.pacer.idle && !this.silent && !isTarget && state.offers[zone];
      node.classList.toggle("hn-lit", Boolean(offer) && !offer.quiet);
      node.classList.toggle("hn-quiet", Boolean(offer) && offer.quiet);
      node.classList.toggle("hn-spare", Boolean(offer) && offer.spare);
      node.classList.toggle("hn-selected", zone === this.selected);
      node.ariaDescription = isTarget || offers[zone]?.quiet === false ? labels.playable : null;
    }

    const act = (button, event) => this.act(button, event);
    const comparison = !this.pacer.idle && frame.comparison;
    const box = (data) => (dialog ? dialogBox(data, act, state) : comparisonBox(data, state.lang));
    if (region(felt.overlay, dialog ?? comparison, box) && dialog && this.hasActed) {
      felt.overlay.querySelector(".hn-dialog").scrollIntoView({ block: "nearest" });
    }
    for (const part of [felt.middle, felt.near]) part.inert = Boolean(dialog);
    felt.root.classList.toggle("hn-curtained", Boolean(dialog?.curtain));
    drawSide(this.side, state.side, act, this.pacer.idle);
    this.drawPointer();
  }

  drawPointer() {
    const { pointer } = this.state;
    const pointed = pointer && this.settled && !this.dialog() ? [this.selected === pointer.from ? pointer.to : pointer.from] : [];
    if (pointed.length && pointer.both && !pointer.to.startsWith("hand:")) pointed.push(pointer.to);
    const nodes = pointed.map((zone) => findZone(this.felt.root, zone));
    for (const node of this.felt.root.querySelectorAll("[data-zone]")) node.classList.toggle("hn-pointed", nodes.includes(node));
  }

  dialog() {
    const { dialog, revision } = this.state;
    if (this.ownDialog) return this.ownDialog;
    if (!dialog || !this.settled || this.dismissed === revision) return null;
    const dismiss = dialog.dismiss && { do: "dismiss", label: dialog.dismiss, local: { dismissed: revision } };
    return { ...dialog, buttons: [...dialog.buttons, dismiss].filter(Boolean) };
  }

  // The second click of a double click would otherwise land on the next position, and play a second move.
  isEcho(event) {
    if (event.detail > 1 && event.timeStamp - this.lastClick < DOUBLE_CLICK_MS) return true;
    this.lastClick = event.timeStamp;
    return false;
  }

  clicked(event) {
    if (event.target.closest(".hn-dialog:not(.hn-comparison)") || this.isEcho(event)) return;
    if (!this.pacer.idle) return this.pacer.hurry();
    if (event.timeStamp - this.dragEndedAt < 50) return;
    if (this.ownDialog) return this.update({ ownDialog: null, selected: null });
    if (event.target.closest("[data-look]")) return this.act({ do: "sides" });
    this.choose(event.target.closest("button[data-zone]")?.dataset.zone);
  }

  choose(zone) {
    if (!this.mayMove()) return;
    const offer = this.state.offers[zone];
    const isTarget = this.selected && (zone?.startsWith("centre:") || zone in this.state.offers[this.selected].targets);
    if (isTarget) this.carry(this.selected, zone);
    else if (!zone || zone === this.selected) this.update({ selected: null });
    else if (!offer) this.explain(zone);
    else if (offer.click) this.move(offer.click);
    else if (Object.keys(offer.targets).length === 1) this.carry(zone, Object.keys(offer.targets)[0]);
    else this.update({ selected: zone, notice: "" });
  }

  carry(zone, onto, dragged = false) {
    const options = this.state.offers[zone]?.targets[onto];
    if (!options) return this.explain(zone, onto);
    const [{ move, question }] = options;
    if (question && !dragged) {
      const buttons = [{ do: "move", move, label: this.state.labels.end, target: true, primary: true }];
      return this.open({ title: question, buttons, compact: true }, this.state.labels.cancel);
    }
    if (options.length === 1) return this.move(move);
    const buttons = options.map(({ move, label }) => ({ do: "move", move, label, target: true }));
    this.open({ title: this.state.labels.chooseRank, buttons, compact: true }, this.state.labels.cancel);
  }

  dragStarted(zone) {
    this.update({ dragged: zone, selected: null });
  }

  dragEnded() {
    this.update({ dragged: null, dragEndedAt: performance.now() });
  }

  dropped(zone, onto, at) {
    if (!at) return this.choose(zone);
    if (!this.mayMove() || !onto || onto === zone || zone.startsWith(`${onto}:`)) return;
    if (this.state.offers[zone]?.targets[onto]?.length === 1) this.droppedAt = at;
    this.carry(zone, onto, true);
  }

  move(move) {
    this.act({ do: "move", move });
  }

  async explain(zone, onto) {
    const answer = await this.link.ask({ do: "why", zone, onto, revision: this.state.revision });
    this.selected = null; // or a click on a side pile, meant for something else, would end the turn
    this.answered(answer);
    const shake = ["0", "-4px", "4px", "-2px", "0"];
    if (!prefersStillness()) findZone(this.felt.root, zone)?.animate({ translate: shake }, 260);
  }

  open(dialog, closeLabel) {
    const close = { do: "close", label: closeLabel, local: {} };
    this.update({ selected: null, hasActed: true, ownDialog: { ...dialog, buttons: [...(dialog.buttons ?? []), close] } });
  }

  async act(button, event, buffers) {
    if (event && this.isEcho(event)) return;
    const { confirm, local, maxBytes, label } = button;
    if (local) return this.update({ ownDialog: null, ...local });
    if (confirm) {
      const buttons = [{ ...button, confirm: null, primary: true }];
      return this.open({ title: label, text: confirm, buttons }, this.state.labels.cancel);
    }
    if (maxBytes && !buffers) {
      this.update({ ownDialog: null });
      return pickFile(button, (data) => this.act(button, null, [data]), (notice) => this.answered({ notice }));
    }
    const request = { ...button, revision: this.state.revision };
    const asked = this.link.ask(request, buffers);
    this.update({ asking: request, selected: null, ownDialog: null, notice: "", hasActed: true });
    const answer = await asked;
    if (this.asking === request) this.asking = null;
    this.answered(answer);
  }

  answered({ notice, refused, dialog, download }) {
    this.update(notice ? { notice, refused, fleeting: false } : {});
    if (notice) this.felt.notice.scrollIntoView({ block: "nearest" });
    this.announce(notice);
    if (dialog) this.open(dialog, this.state.labels.close);
    if (download) saveFile(download);
  }
}

// An anywidget `render` for a kind of table view.
export function renderer(View) {
  return ({ model, el: host }) => {
    const view = new View(model, host);
    const receive = () => view.receive();
    view.receive(true);
    model.on("change:_state", receive);
    return () => {
      model.off("change:_state", receive);
      view.closed = true;
      view.pacer.stop();
      view.link.close();
    };
  };
}
