// The page's side of a Jupyter widget. anywidget's model carries the messages.
/** @import { PageMessage } from "../types" */

import { el } from "../common/dom.js";
import { installFaces } from "../common/faces.js";
import { openConnection } from "../connection/connection.js";
import { openPage } from "../page.js";
import { keepKeysFromJupyter } from "./jupyter-keys.js";

/**
 * @typedef {{ connect(listener: () => void): void, disconnect(listener: () => void): void }} Signal
 * @typedef {{ status: string, connectionStatus: string, statusChanged: Signal, connectionStatusChanged: Signal }} Kernel
 * @typedef {object} Model
 * @property {((trait: "_state" | "_faces") => string) & ((trait: "_no_kernel") => { lost: string, silent: string })} get
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (message: PageMessage) => void) => void} on
 * @property {(event: string, listener: (message: PageMessage) => void) => void} off
 * @property {{ kernel?: Kernel }} [widget_manager] Colab's and VS Code's have no kernel to watch.
 */

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el: host }) {
  const closing = new AbortController();
  const kernel = model.widget_manager?.kernel;
  const connection = openConnection({
    send: (request) => model.send(request),
    isBusy: () => kernel?.status === "busy" && kernel.connectionStatus === "connected",
  });

  function state() {
    const parsed = JSON.parse(model.get("_state"));
    installFaces(parsed.lang, model.get("_faces"));
    if (parsed.labels?.silent && parsed.kind !== "site") parsed.labels.silent += ` ${model.get("_no_kernel").silent}`;
    return parsed;
  }
  function receive() {
    connection.alive();
    page.receive(state());
  }
  /** @param {PageMessage} message */
  function handleMessage(message) {
    page.handleMessage(message);
    connection.handleMessage(message);
  }
  function watchKernel() {
    if (["dead", "starting", "restarting", "autorestarting"].includes(kernel?.status ?? "")) connection.down(true);
  }
  function watchConnection() {
    if (kernel?.connectionStatus === "connected") connection.up();
    else connection.down(kernel?.connectionStatus === "disconnected");
  }
  function showIfStopped() {
    if (connection.status !== "lost" || state().kind === "site") return; // the site has a banner of its own
    for (const part of host.children) part.toggleAttribute("inert", true);
    host.prepend(el("p.hn-stopped", { role: "alert" }, model.get("_no_kernel").lost));
  }

  host.classList.add("hn-widget");
  const page = openPage(host, connection, state(), closing.signal);
  keepKeysFromJupyter(host, closing.signal);
  connection.watch(showIfStopped);
  model.on("change:_state", receive);
  model.on("msg:custom", handleMessage);
  kernel?.statusChanged.connect(watchKernel);
  kernel?.connectionStatusChanged.connect(watchConnection);
  return () => {
    model.off("change:_state", receive);
    model.off("msg:custom", handleMessage);
    kernel?.statusChanged.disconnect(watchKernel);
    kernel?.connectionStatusChanged.disconnect(watchConnection);
    closing.abort();
    connection.close();
  };
}

export default { render };
