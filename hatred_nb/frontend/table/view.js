// Draws the felt, which is the playing area, and handles clicks on it. Python says which zones may go where, and is sent the move.
/** @import { Answer, CoachVerdict, FeltState, Frame, Connection, LogLine, Shown } from "../types" */
/** @import { Control } from "../common/controls.js" */
/** @import { Action } from "./clicks.js" */
/** @import { AnyDialog } from "../common/dialogs.js" */
/** @import { Box } from "./animation.js" */
import { actionButton, isSecondClick } from "../common/controls.js";
import { comparisonBox, dialogBox } from "../common/dialogs.js";
import { closest, el, one, renderIfChanged, setText } from "../common/dom.js";
import { saveFile } from "../common/files.js";
import { waitForStillFinger } from "../common/taps.js";
import { prefersReducedMotion, withAnimation } from "./animation.js";
import { actionForClick, actionForDrag } from "./clicks.js";
import { makeCurtainGuard } from "./curtain.js";
import { enableDrag } from "./drag.js";
import { drawScene, findZone, makeFelt } from "./felt.js";
import { makeFramePlayer } from "./frame-player.js";
import { drawPointer, highlightZones } from "./highlights.js";
import { enableKeys } from "./keyboard.js";
import { makeScreenReaderLog } from "./screen-reader.js";

/**
 * The state that only the page has.
 * @typedef {object} Local
 * @property {string | null} selected The zone whose card waits for a target.
 * @property {string | null} dragged
 * @property {AnyDialog | null} ownDialog A dialog that the page opened itself.
 * @property {number | null} dismissed The revision whose dialog was closed.
 * @property {{ text: string, refused?: boolean, fleeting?: boolean, until?: string } | null} notice
 * @property {object | null} asking The request that has had neither an answer nor its effect.
 */

/**
 * Returns a key for the hands that are face up. When it changes, the screen reader's log is cleared.
 * @param {Frame} frame
 */
const openHands = ({ scene }) => scene.seats.flatMap(({ hand }) => (hand.groups ? [hand.zone] : [])).join();

/** @type {(one?: Frame, other?: Frame) => boolean} */
const sameScene = (one, other) => JSON.stringify(one?.scene) === JSON.stringify(other?.scene);

/** @template {FeltState & { kind: string }} State */
export class FeltView {
  /** @type {Local} */
  local = { selected: null, dragged: null, ownDialog: null, dismissed: null, notice: null, asking: null };
  /** @type {Shown<State> | undefined} The latest state, which may be ahead of what is shown. */
  state;
  /** @type {{ frame: Frame, state: Shown<State>, log: LogLine[] } | undefined} */
  shown;
  hasActed = false; // a table that nobody has touched never scrolls the page
  /** @type {Box | null} */
  #droppedAt = null;
  #dragEndedAt = -Infinity;
  /** @type {number | null} The revision at which a dialog last appeared by itself. */
  #waitedAt = null;
  #connection;
  #drawAround;
  #speech = makeScreenReaderLog();
  #curtain = makeCurtainGuard(() => this.update());
  #tooOld = el("p.hn-too-old", { hidden: true });
  #stopWatching;

  /**
   * @param {HTMLElement} host
   * @param {Connection} connection
   * @param {(state: Shown<State>) => void} drawAround Draws whatever stands around the felt.
   */
  constructor(host, connection, drawAround) {
    this.#connection = connection;
    this.#drawAround = drawAround;
    this.felt = makeFelt();
    this.layout = el(".hn-layout", {}, this.felt.root);
    this.root = el(".hn-table", { role: "group", tabindex: -1 }, this.#tooOld, this.layout, this.#speech.root);
    host.append(this.root);

    this.framePlayer = makeFramePlayer(this.#show);
    this.keepingFocus = enableKeys(this.root, () => this.#escape());
    this.#stopWatching = connection.watch(() => this.update());
    enableDrag(this.felt, { mayMove: () => this.#mayMove, dragging: this.#dragging, dropped: this.#dropped });
    this.felt.root.addEventListener("click", this.#clicked);
    this.felt.root.addEventListener(
      "mousedown",
      (event) => event.detail > 1 && !closest(event, "textarea") && event.preventDefault(),
    );
    for (const type of ["pointerdown", "keydown"]) this.root.addEventListener(type, this.#curtain.touch);
  }

  close() {
    this.framePlayer.stop();
    this.#curtain.see(null);
    this.#stopWatching();
  }

  /** @param {Shown<State>} state */
  receive(state) {
    const before = this.state;
    if (state.restored) state = this.#inPlaceOfLast(state);
    else if (state.cut || state.lang !== before?.lang) Object.assign(this.local, { notice: null, ownDialog: null });
    if (state.revision !== before?.revision && !state.restored) {
      Object.assign(this.local, { selected: null, ownDialog: null, asking: null });
      // A refusal is about the previous position, and may name a card.
      if (this.local.notice?.refused) this.local.notice = null;
    }
    this.state = state;
    const still = state.frames.slice(-1).map((frame) => ({ ...frame, flights: [] }));
    this.framePlayer.add(state, before || state.opening ? state.frames : still);
    if (!this.framePlayer.idle) this.update();
  }

  /**
   * Adapts the state that follows a reconnect: nothing is animated again, and the viewer's selection or dialog
   * stays if the cards are the same.
   * @param {Shown<State>} state
   * @returns {Shown<State>}
   */
  #inPlaceOfLast(state) {
    if (!sameScene(state.frames.at(-1), this.state?.frames.at(-1)))
      Object.assign(this.local, { selected: null, ownDialog: null, notice: null });
    else if (this.local.dismissed === this.state?.revision) this.local.dismissed = state.revision;
    const frames = state.frames.slice(-1).map((frame) => ({ ...frame, flights: [], notice: undefined }));
    return { ...state, frames, cut: true, opening: false };
  }

  /** @type {(frame: Frame, state: Shown<State>, skipped: Frame[]) => void} */
  #show = (frame, state, skipped) => {
    const isUnchanged = state.restored && sameScene(frame, this.shown?.frame);
    const hands = openHands(frame);
    if (this.shown && openHands(this.shown.frame) !== hands) this.#speech.forget();
    this.shown = { frame, state, log: state.log.slice(0, frame.logEnd) };
    const news = [...skipped, frame];
    for (const { notice, fleeting, until, flights } of news) {
      const old = this.local.notice;
      if (notice) this.local.notice = { text: notice, fleeting, until };
      else if (flights && (old?.fleeting || flights.some(({ target }) => target === old?.until)))
        this.local.notice = null;
    }
    const curtain = this.framePlayer.idle ? state.curtain?.text : undefined;
    this.keepingFocus(() => {
      withAnimation(this.felt, frame.flights ?? [], state, this.#droppedAt, () =>
        drawScene(this.felt, frame.scene, state, curtain),
      );
      this.#droppedAt = null;
      this.#draw();
    });
    const turn = this.framePlayer.idle && `${frame.title.replace(/[^.!?…]$/, "$&.")} ${state.prompt}`;
    const spoken = news.filter((each) => openHands(each) === hands).slice(-8);
    if (!isUnchanged) this.#speech.sayOnce([...spoken.map((each) => each.text), turn], frame.logEnd);
  };

  /** @param {Partial<Local>} changes */
  update(changes = {}) {
    Object.assign(this.local, changes);
    this.keepingFocus(() => this.#draw());
  }

  get #isSettled() {
    return this.framePlayer.idle && !this.local.asking;
  }

  get #mayMove() {
    return this.#isSettled && !this.local.ownDialog && Object.keys(this.state?.offers ?? {}).length > 0;
  }

  /** @returns {AnyDialog | null} */
  get #dialog() {
    if (this.local.ownDialog) return this.local.ownDialog;
    const dialog = this.state?.dialog;
    return dialog && this.#isSettled && this.local.dismissed !== this.state?.revision ? dialog : null;
  }

  #draw() {
    const { state, shown, felt, root, local } = this;
    if (!state || !shown || this.layout.hidden) return;
    const dialog = this.#dialog;
    const isUp = this.#connection.status === "up";
    this.#curtain.see(this.framePlayer.idle && state.curtain ? state.revision : null);
    if (root.lang !== state.lang) root.lang = state.lang; // setting it restyles every card
    root.setAttribute("aria-label", state.labels.table);
    root.dataset.status = this.#isSettled && !this.#curtain.isWaiting ? state.status : "waiting";
    this.#tooOld.hidden = CSS.supports("width", "1cqw");
    setText(this.#tooOld, this.#tooOld.hidden ? "" : state.labels.tooOld);
    this.#drawStatus(state, shown, isUp);
    highlightZones(felt.root, state, {
      ...local,
      mayMove: this.#mayMove,
      glows: this.framePlayer.idle && isUp,
      isLookedAt: state.kind === "replay",
    });
    drawPointer(felt.root, this.#isSettled && !dialog ? state.pointer : null, local.selected);

    const comparison = !this.framePlayer.idle && shown.frame.comparison;
    const files = { connection: this.#connection, onOpened: this.#opened };
    const build = () =>
      dialog ? dialogBox(dialog, this.act, state, files) : comparison && comparisonBox(comparison, state.lang);
    // The verdict is drawn apart, so that its arrival leaves the ending's buttons alone.
    const isNew = renderIfChanged(felt.overlay, dialog ? { ...dialog, verdict: null } : comparison, build);
    if (dialog?.verdict) this.#drawVerdict(dialog.verdict);
    if (isNew && dialog) {
      one(felt.overlay, ".hn-score-sheet")?.scrollTo(0, 1e6);
      if (this.hasActed) one(felt.overlay, ".hn-dialog")?.scrollIntoView({ block: "nearest" });
      waitForStillFinger(felt.overlay, !local.ownDialog && this.#waitedAt !== state.revision);
      if (!local.ownDialog) this.#waitedAt = state.revision;
    }
    for (const part of [felt.middle, felt.near]) part.inert = Boolean(dialog);
    this.#drawAround(state);
  }

  /** @param {CoachVerdict} verdict */
  #drawVerdict(verdict) {
    const box = one(this.felt.overlay, ".hn-coach-line");
    const build = () => [
      el(`p${verdict.isReady ? "" : ".hn-pending"}`, {}, verdict.text),
      verdict.button && actionButton(verdict.button, this.act),
    ];
    if (!box || !renderIfChanged(box, verdict, build)) return;
    waitForStillFinger(box);
    if (verdict.request) this.#connection.ask(verdict.request);
  }

  /** @param {Answer} answer */
  #opened = (answer) => {
    this.local.ownDialog = null;
    this.answered(answer);
  };

  /**
   * @param {Shown<State>} state
   * @param {{ frame: Frame, log: LogLine[] }} shown
   * @param {boolean} isUp
   */
  #drawStatus(state, { frame, log }, isUp) {
    const { felt, local } = this;
    const { idle } = this.framePlayer;
    // The title is hidden while a move's sentence is shown, since both name the player.
    setText(felt.title, !idle && frame.text && frame.flights?.length ? "" : frame.title);
    const hasBanner = this.root.closest(".hn-page") || this.#connection.status === "lost";
    const isExplained = hasBanner || (this.#connection.status === "busy" && state.status === "waiting");
    const notice = isUp || isExplained ? local.notice?.text : state.labels.silent;
    const text = idle ? (state.offers[local.selected ?? ""]?.ask ?? state.prompt) : (frame.text ?? "");
    const lastMove =
      idle && state.status !== "over" && log.at(-1)?.tone === "other" && log.findLast((line) => !line.minor)?.text;
    setText(felt.text, text === notice || local.notice?.refused ? "" : text);
    setText(felt.notice, notice || lastMove || "");
    felt.notice.classList.toggle("hn-loud", Boolean(notice));
    const isLive = !this.#curtain.isWaiting;
    const lift = idle && state.curtain && { ...state.curtain.button, playable: isLive };
    const reopen = idle && local.dismissed === state.revision && state.dialog?.reopen;
    renderIfChanged(felt.lift, lift || reopen, (shown) =>
      typeof shown === "string"
        ? actionButton({ label: shown, primary: true }, () => this.update({ dismissed: null }))
        : actionButton(shown, () => isLive && this.act(shown), isLive ? "" : ".hn-asleep"),
    );
  }

  /** @param {MouseEvent} event */
  #clicked = (event) => {
    if (closest(event, ".hn-dialog:not(.hn-comparison), .hn-lift") || isSecondClick(event)) return;
    if (!this.framePlayer.idle) return this.framePlayer.hurry();
    if (event.timeStamp - this.#dragEndedAt < 50) return;
    if (this.local.ownDialog) return this.local.ownDialog.paste || this.update({ ownDialog: null, selected: null });
    if (closest(event, "[data-look]")) return this.act({ request: { do: "sides" }, label: "" });
    this.#choose(closest(event, "button[data-zone]")?.dataset.zone);
  };

  /** @param {string | undefined} zone */
  #choose(zone) {
    if (this.state && this.#mayMove) this.#do(actionForClick(this.state.offers, this.local.selected, zone));
  }

  /** @param {string | null} dragged */
  #dragging = (dragged) => {
    if (!dragged) this.#dragEndedAt = performance.now();
    this.update({ dragged, selected: null });
  };

  /** @type {(zone: string, onto: string | null, at: Box | null, isSure: boolean) => void} */
  #dropped = (zone, onto, at, isSure) => {
    if (!at) return this.#choose(zone);
    if (!this.state || !this.#mayMove || !onto || onto === zone || zone.startsWith(`${onto}:`)) return;
    const action = actionForDrag(this.state.offers, zone, onto, true);
    if (action.kind === "move" && !isSure && onto.startsWith("side:")) {
      return this.#do({ kind: "confirm", move: action.move, question: this.state.labels.discard });
    }
    if (action.kind === "move") this.#droppedAt = at;
    this.#do(action);
  };

  /** @param {Action} action */
  #do(action) {
    if (!this.state) return;
    const { labels } = this.state;
    /** @type {(move: string, label: string) => Control} */
    const making = (move, label) => ({ request: { do: "move", move }, label, target: true });
    if (action.kind === "select") this.update({ selected: action.zone, ...(action.zone && { notice: null }) });
    else if (action.kind === "explain") this.#explain(action.zone, action.onto);
    else if (action.kind === "move") this.act(making(action.move, ""));
    else if (action.kind === "confirm") {
      const buttons = [{ ...making(action.move, labels.end ?? ""), primary: true }];
      this.#open({ title: action.question, buttons, compact: true }, labels.cancel);
    } else {
      const buttons = action.options.map(({ move, label }) => making(move, label));
      this.#open({ title: labels.chooseRank, buttons, compact: true }, labels.cancel);
    }
  }

  /**
   * @param {string} zone
   * @param {string | null} onto
   */
  async #explain(zone, onto) {
    this.local.selected = null; // deselect, or a later click on a side pile would discard the card and end the turn
    const revision = this.state?.revision;
    const answer = await this.#connection.ask({ do: "why", zone, onto }, revision);
    if (revision !== this.state?.revision || this.local.asking) return; // the answer is out of date
    this.answered(answer);
    if (!prefersReducedMotion())
      findZone(this.felt.root, zone)?.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 260);
  }

  #escape() {
    const dialog = !this.local.ownDialog && this.#dialog;
    if (dialog && (dialog.escape || dialog.dismiss))
      this.act({ request: dialog.escape, label: "", dismisses: !dialog.escape });
    else this.update({ selected: null, ownDialog: null });
  }

  /**
   * @param {AnyDialog} dialog
   * @param {string} closeLabel
   */
  #open(dialog, closeLabel) {
    this.hasActed = true;
    this.update({
      selected: null,
      ownDialog: { ...dialog, buttons: [...(dialog.buttons ?? []), { label: closeLabel }] },
    });
  }

  /** @type {(control: Control) => Promise<void>} */
  act = async (control) => {
    const { request, confirm, label } = control;
    if (!this.state) return;
    if (!request) return this.update({ ownDialog: null, ...(control.dismisses && { dismissed: this.state.revision }) });
    if (confirm) {
      const buttons = [{ ...control, confirm: null, primary: true }];
      return this.#open({ title: label, text: confirm, buttons }, this.state.labels.cancel);
    }
    const asked = this.#connection.ask(request, this.state.revision);
    this.hasActed = true;
    this.update({ asking: asked, selected: null, ownDialog: null, notice: null });
    const answer = await asked;
    if (this.local.asking === asked) this.local.asking = null;
    this.answered(answer);
  };

  /** @param {Answer} answer */
  answered({ notice, refused, dialog, download, goto }) {
    this.update(notice ? { notice: { text: notice, refused } } : {});
    if (notice) this.felt.notice.scrollIntoView({ block: "nearest" });
    this.#speech.say([notice]);
    if (dialog && this.state) this.#open(dialog, this.state.labels.close);
    if (download) saveFile(download);
    if (goto) location.assign(goto);
  }
}
