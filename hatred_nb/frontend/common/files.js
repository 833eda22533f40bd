// Downloading and uploading files, and the box for pasting a game.
/** @import { Answer, Download, Connection, Request, PasteBox, SizeLimit } from "../types" */
import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @param {Download} file */
export function saveFile({ name, text, type }) {
  const url = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10000);
}

/** @type {HTMLInputElement} A reference to the file input, which could otherwise be collected while it is open. */
let picker;

/** @param {(file: File) => void} onFile */
export function chooseFile(onFile) {
  picker = el("input", { type: "file" });
  picker.onchange = () => picker.files?.[0] && onFile(picker.files[0]);
  picker.click();
}

/**
 * @param {SizeLimit} limit
 * @param {(base64: string) => void} onData
 * @param {(notice: string) => void} onRefusal
 */
export function pickFile({ maxBytes, tooLarge }, onData, onRefusal) {
  chooseFile((file) => {
    if (file.size > maxBytes) return onRefusal(tooLarge);
    const reader = new FileReader();
    reader.onload = () => onData(String(reader.result).split(";base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

/**
 * Returns the form that opens a game from a file or from pasted text. A refusal is shown in it, and the text stays.
 * @param {PasteBox} box
 * @param {Connection} connection
 * @param {(answer: Answer) => void} onOpened
 */
export function pasteBox({ choose, label, submit, limit }, connection, onOpened) {
  const text = el("textarea", { rows: 4, "aria-label": label, placeholder: label, spellcheck: "false" });
  const problem = el("p.hn-paste-problem", { "aria-live": "assertive" });
  /** @param {string} words */
  const refuse = (words) => problem.replaceChildren(words);
  /** @param {Request} request */
  async function open(request) {
    const answer = await connection.ask(request);
    if (answer.refused) refuse(answer.notice ?? "");
    else onOpened(answer);
  }
  const upload = () => pickFile(limit, (data) => open({ do: "upload", data }), refuse);
  const paste = () =>
    text.value.length > limit.maxBytes ? refuse(limit.tooLarge) : open({ do: "paste", text: text.value });
  return el(
    ".hn-paste",
    {},
    el("button.hn-button.hn-primary", { onclick: upload }, icon("open"), choose),
    text,
    problem,
    el("button.hn-button.hn-open-pasted", { onclick: paste }, submit),
  );
}
