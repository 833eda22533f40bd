// A felt that is played on. Python says which zones may go where, and is sent the move.
/** @import { Answer, FeltState, Frame, Link, LogLine, Shown } from "../types" */
/** @import { Control } from "../shared/controls.js" */
/** @import { Meaning } from "./choosing.js" */
/** @import { AnyDialog } from "../shared/dialogs.js" */
/** @import { Box } from "./motion.js" */
import { actionButton, isEcho } from "../shared/controls.js";
import { comparisonBox, dialogBox } from "../shared/dialogs.js";
import { around, el, one, region, setText } from "../shared/dom.js";
import { pickFile, saveFile } from "../shared/files.js";
import { meaningOfCarry, meaningOfClick } from "./choosing.js";
import { makeCurtainGuard } from "./curtain.js";
import { enableDrag } from "./drag.js";
import { drawScene, findZone, makeFelt } from "./felt.js";
import { enableKeys } from "./keys.js";
import { markPointer, markZones } from "./marks.js";
import { prefersStillness, withMotion } from "./motion.js";
import { makePacer } from "./pacer.js";
import { makeSpeech } from "./speech.js";

/**
 * What only the page knows.
 * @typedef {object} Local
 * @property {string | null} selected The zone whose card waits for a target.
 * @property {string | null} dragged
 * @property {AnyDialog | null} ownDialog One that the page opened itself.
 * @property {number | null} dismissed The revision whose dialog was put away.
 * @property {{ text: string, refused?: boolean, fleeting?: boolean, until?: string } | null} notice
 * @property {object | null} asking The request that has had neither an answer nor its effect.
 */

/**
 * Which hands are face up. What was said of a hand is put away with it.
 * @param {Frame} frame
 */
const openHands = ({ scene }) => scene.seats.flatMap(({ hand }) => (hand.groups ? [hand.zone] : [])).join();

/** @type {(one?: Frame, other?: Frame) => boolean} */
const sameScene = (one, other) => JSON.stringify(one?.scene) === JSON.stringify(other?.scene);

/** @template {FeltState & { kind: string }} State */
export class FeltView {
  /** @type {Local} */
  local = { selected: null, dragged: null, ownDialog: null, dismissed: null, notice: null, asking: null };
  /** @type {Shown<State> | undefined} The latest, which may be ahead of what is shown. */
  state;
  /** @type {{ frame: Frame, state: Shown<State>, log: LogLine[] } | undefined} */
  shown;
  hasActed = false; // a table that nobody has touched never scrolls the page
  /** @type {Box | null} */
  #droppedAt = null;
  #dragEndedAt = -Infinity;
  #link;
  #drawAround;
  #speech = makeSpeech();
  #curtain = makeCurtainGuard(() => this.update());
  #tooOld = el("p.hn-too-old", { hidden: true });
  #stopWatching;

  /**
   * @param {HTMLElement} host
   * @param {Link} link
   * @param {(state: Shown<State>) => void} drawAround Draws whatever stands around the felt.
   */
  constructor(host, link, drawAround) {
    this.#link = link;
    this.#drawAround = drawAround;
    this.felt = makeFelt();
    this.layout = el(".hn-layout", {}, this.felt.root);
    this.root = el(".hn-table", { role: "group", tabindex: -1 }, this.#tooOld, this.layout, this.#speech.root);
    host.append(this.root);

    this.pacer = makePacer(this.#show);
    this.keepingFocus = enableKeys(this.root, () => this.#escape());
    this.#stopWatching = link.watch(() => this.update());
    enableDrag(this.felt, { mayMove: () => this.#mayMove, dragging: this.#dragging, dropped: this.#dropped });
    this.felt.root.addEventListener("click", this.#clicked);
    this.felt.root.addEventListener(
      "mousedown",
      (event) => event.detail > 1 && !around(event, "textarea") && event.preventDefault(),
    );
    for (const type of ["pointerdown", "keydown"]) this.root.addEventListener(type, this.#curtain.touch);
  }

  close() {
    this.pacer.stop();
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
      if (this.local.notice?.refused) this.local.notice = null; // it is about the last position, and may name a card
    }
    this.state = state;
    const still = state.frames.slice(-1).map((frame) => ({ ...frame, flights: [] }));
    this.pacer.add(state, before || state.opening ? state.frames : still);
    if (!this.pacer.idle) this.update();
  }

  /**
   * After a reconnect nothing is played again, and what the viewer has selected or opened stays if the cards do.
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
    const curtain = this.pacer.idle ? state.curtain?.text : undefined;
    this.keepingFocus(() => {
      withMotion(this.felt, frame.flights ?? [], state, this.#droppedAt, () =>
        drawScene(this.felt, frame.scene, state, curtain),
      );
      this.#droppedAt = null;
      this.#draw();
    });
    const turn = this.pacer.idle && `${frame.title.replace(/[^.!?…]$/, "$&.")} ${state.prompt}`;
    const spoken = news.filter((each) => openHands(each) === hands).slice(-8);
    if (!isUnchanged) this.#speech.sayOnce([...spoken.map((each) => each.text), turn], frame.logEnd);
  };

  /** @param {Partial<Local>} changes */
  update(changes = {}) {
    Object.assign(this.local, changes);
    this.keepingFocus(() => this.#draw());
  }

  get #isSettled() {
    return this.pacer.idle && !this.local.asking;
  }

  get #mayMove() {
    return this.#isSettled && !this.local.ownDialog && Object.keys(this.state?.offers ?? {}).length > 0;
  }

  /** @returns {AnyDialog | null} */
  get #dialog() {
    if (this.local.ownDialog) return this.local.ownDialog;
    const dialog = this.state?.dialog;
    if (!dialog || !this.#isSettled || this.local.dismissed === this.state?.revision) return null;
    return {
      ...dialog,
      buttons: [...(dialog.buttons ?? []), ...(dialog.dismiss ? [{ label: dialog.dismiss, dismisses: true }] : [])],
    };
  }

  #draw() {
    const { state, shown, felt, root, local } = this;
    if (!state || !shown || this.layout.hidden) return;
    const dialog = this.#dialog;
    const isUp = this.#link.status === "up";
    this.#curtain.see(this.pacer.idle && state.curtain ? state.revision : null);
    if (root.lang !== state.lang) root.lang = state.lang; // setting it restyles every card
    root.setAttribute("aria-label", state.labels.table);
    root.dataset.status = this.#isSettled && !this.#curtain.isWaiting ? state.status : "waiting";
    this.#tooOld.hidden = CSS.supports("width", "1cqw");
    setText(this.#tooOld, this.#tooOld.hidden ? "" : state.labels.tooOld);
    this.#drawStatus(state, shown, isUp);
    markZones(felt.root, state, {
      ...local,
      mayMove: this.#mayMove,
      glows: this.pacer.idle && isUp,
      isLookedAt: state.kind === "replay",
    });
    markPointer(felt.root, this.#isSettled && !dialog ? state.pointer : null, local.selected);

    const comparison = !this.pacer.idle && shown.frame.comparison;
    const build = () =>
      dialog ? dialogBox(dialog, this.act, state, this.#link) : comparison && comparisonBox(comparison, state.lang);
    if (region(felt.overlay, dialog ?? comparison, build) && dialog && this.hasActed) {
      one(felt.overlay, ".hn-dialog")?.scrollIntoView({ block: "nearest" });
    }
    for (const part of [felt.middle, felt.near]) part.inert = Boolean(dialog);
    this.#drawAround(state);
  }

  /**
   * @param {Shown<State>} state
   * @param {{ frame: Frame, log: LogLine[] }} shown
   * @param {boolean} isUp
   */
  #drawStatus(state, { frame, log }, isUp) {
    const { felt, local } = this;
    const { idle } = this.pacer;
    // A sentence that names the player needs no title that does too.
    setText(felt.title, !idle && frame.text && frame.flights?.length ? "" : frame.title);
    const hasBanner = this.root.closest(".hn-page") || this.#link.status === "lost";
    const isExplained = hasBanner || (this.#link.status === "busy" && state.status === "waiting");
    const notice = isUp || isExplained ? local.notice?.text : state.labels.silent;
    const text = idle ? (state.offers[local.selected ?? ""]?.ask ?? state.prompt) : (frame.text ?? "");
    const lastMove =
      idle && state.status !== "over" && log.at(-1)?.tone === "other" && log.findLast((line) => !line.minor)?.text;
    setText(felt.text, text === notice || local.notice?.refused ? "" : text);
    setText(felt.notice, notice || lastMove || "");
    felt.notice.classList.toggle("hn-loud", Boolean(notice));
    const isLive = !this.#curtain.isWaiting;
    const lift = idle && state.curtain && { ...state.curtain.button, playable: isLive };
    region(felt.lift, lift, (button) =>
      actionButton(button, () => isLive && this.act(button), isLive ? "" : ".hn-asleep"),
    );
  }

  /** @param {MouseEvent} event */
  #clicked = (event) => {
    if (around(event, ".hn-dialog:not(.hn-comparison), .hn-lift") || isEcho(event)) return;
    if (!this.pacer.idle) return this.pacer.hurry();
    if (event.timeStamp - this.#dragEndedAt < 50) return;
    if (this.local.ownDialog) return this.local.ownDialog.paste || this.update({ ownDialog: null, selected: null });
    if (around(event, "[data-look]")) return this.act({ request: { do: "sides" }, label: "" });
    this.#choose(around(event, "button[data-zone]")?.dataset.zone);
  };

  /** @param {string | undefined} zone */
  #choose(zone) {
    if (this.state && this.#mayMove) this.#do(meaningOfClick(this.state.offers, this.local.selected, zone));
  }

  /** @param {string | null} dragged */
  #dragging = (dragged) => {
    if (!dragged) this.#dragEndedAt = performance.now();
    this.update({ dragged, selected: null });
  };

  /** @type {(zone: string, onto: string | null, at: Box | null) => void} */
  #dropped = (zone, onto, at) => {
    if (!at) return this.#choose(zone);
    if (!this.state || !this.#mayMove || !onto || onto === zone || zone.startsWith(`${onto}:`)) return;
    const meaning = meaningOfCarry(this.state.offers, zone, onto, true);
    if (meaning.kind === "move") this.#droppedAt = at;
    this.#do(meaning);
  };

  /** @param {Meaning} meaning */
  #do(meaning) {
    if (!this.state) return;
    const { labels } = this.state;
    /** @type {(move: string, label: string) => Control} */
    const making = (move, label) => ({ request: { do: "move", move }, label, target: true });
    if (meaning.kind === "select") this.update({ selected: meaning.zone, ...(meaning.zone && { notice: null }) });
    else if (meaning.kind === "explain") this.#explain(meaning.zone, meaning.onto);
    else if (meaning.kind === "move") this.act(making(meaning.move, ""));
    else if (meaning.kind === "confirm") {
      const buttons = [{ ...making(meaning.move, labels.end ?? ""), primary: true }];
      this.#open({ title: meaning.question, buttons, compact: true }, labels.cancel);
    } else {
      const buttons = meaning.options.map(({ move, label }) => making(move, label));
      this.#open({ title: labels.chooseRank, buttons, compact: true }, labels.cancel);
    }
  }

  /**
   * @param {string} zone
   * @param {string | null} onto
   */
  async #explain(zone, onto) {
    this.local.selected = null; // or a click on a side pile, meant for something else, would end the turn
    const revision = this.state?.revision;
    const answer = await this.#link.ask({ do: "why", zone, onto }, revision);
    if (revision !== this.state?.revision || this.local.asking) return; // the player has moved on
    this.answered(answer);
    if (!prefersStillness())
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
    const { request, confirm, file, label } = control;
    if (!this.state) return;
    if (!request) return this.update({ ownDialog: null, ...(control.dismisses && { dismissed: this.state.revision }) });
    if (confirm) {
      const buttons = [{ ...control, confirm: null, primary: true }];
      return this.#open({ title: label, text: confirm, buttons }, this.state.labels.cancel);
    }
    if (file) {
      this.update({ ownDialog: null });
      return pickFile(
        file,
        (data) => this.act({ request: { do: "upload", data }, label }),
        (notice) => this.answered({ notice }),
      );
    }
    const asked = this.#link.ask(request, this.state.revision);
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
