// A page-wide dialog for buttons outside the felt. It asks for confirmation, sends the request and shows the reply.
/** @import { Answer, Connection, Request } from "../types" */
/** @import { AnyDialog } from "./dialogs.js" */
/** @import { Control } from "./controls.js" */
import { dialogBox } from "./dialogs.js";
import { el } from "./dom.js";
import { pickFile, saveFile } from "./files.js";
import { waitForStillFinger } from "./taps.js";

/** @typedef {ReturnType<typeof makeModal>} Modal */

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 */
export function makeModal(host, connection) {
  const root = el("dialog.hn-modal");
  const words = { lang: "en", labels: { copy: "", copied: "", send: "", cancel: "", close: "" } };

  /**
   * @param {AnyDialog} dialog
   * @param {string} label The label of the button that only closes the dialog.
   */
  function open(dialog, label) {
    root.replaceChildren(
      dialogBox({ ...dialog, buttons: [...(dialog.buttons ?? []), { label }] }, act, words, {
        connection,
        onOpened: close,
      }),
    );
    root.ariaLabel = dialog.title;
    if (!root.isConnected) host.append(root);
    if (!root.open) root.showModal();
    waitForStillFinger(root);
  }

  const close = () => root.close();

  /** @type {(answer: Answer, title: string) => void} */
  function answered({ notice, dialog, download, goto }, title) {
    if (notice) open({ title, text: notice }, words.labels.close);
    if (dialog) open(dialog, words.labels.close);
    if (download) saveFile(download);
    if (goto) location.assign(goto);
  }

  /** @param {Control} control */
  async function act(control) {
    const { request, confirm, file, label, revision } = control;
    root.close();
    if (confirm)
      open(
        { title: label, text: confirm, buttons: [{ ...control, confirm: null, primary: true }] },
        words.labels.cancel,
      );
    else if (control.run) control.run();
    else if (file)
      pickFile(
        file,
        (data) => act({ label, request: /** @type {Request} */ ({ ...request, data }) }),
        (notice) => answered({ notice }, label),
      );
    else if (request) answered(await connection.ask(request, revision), label);
  }

  return { act, answered, close, words };
}
