// Downloading and uploading files, and the box for pasting a game.
/** @import { Download, Connection, PasteBox, SizeLimit } from "../types" */
import { el } from "./dom.js";

/** @param {Download} file */
export function saveFile({ name, text, type }) {
  const url = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10000);
}

/** @type {HTMLInputElement} A reference to the file input, which could otherwise be collected while it is open. */
let picker;

/**
 * @param {SizeLimit} limit
 * @param {(base64: string) => void} onData
 * @param {(notice: string) => void} onRefusal
 */
export function pickFile({ maxBytes, tooLarge }, onData, onRefusal) {
  picker = el("input", { type: "file" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > maxBytes) return onRefusal(tooLarge);
    const reader = new FileReader();
    reader.onload = () => onData(String(reader.result).split(";base64,")[1] ?? "");
    reader.readAsDataURL(file);
  };
  picker.click();
}

/**
 * Returns a box for pasting a game. Text that is refused stays in the box, with the cause under it.
 * @param {PasteBox} box
 * @param {Connection} connection
 */
export function pasteBox({ label, submit, limit }, connection) {
  const text = el("textarea", { rows: 5, "aria-label": label, placeholder: label, spellcheck: "false" });
  const problem = el("p.hn-paste-problem", { "aria-live": "assertive" });
  async function open() {
    const answer =
      text.value.length > limit.maxBytes
        ? { notice: limit.tooLarge, refused: true }
        : await connection.ask({ do: "paste", text: text.value });
    problem.textContent = (answer.refused && answer.notice) || "";
  }
  return el(".hn-paste", {}, text, problem, el("button.hn-button.hn-primary", { onclick: open }, submit));
}
