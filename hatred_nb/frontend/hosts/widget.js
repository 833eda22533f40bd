// The widget host's end in the page: anywidget's model carries the messages.
/** @import { PageMessage } from "../types" */
import { openLink } from "../link/link.js";
import { openPage } from "../page.js";
import { el } from "../shared/dom.js";
import { installFaces } from "../shared/faces.js";
import { keepKeys } from "./jupyter-keys.js";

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
  const link = openLink({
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
    link.alive();
    page.receive(state());
  }
  /** @param {PageMessage} message */
  function hear(message) {
    page.hear(message);
    link.hear(message);
  }
  function watchKernel() {
    if (["dead", "starting", "restarting", "autorestarting"].includes(kernel?.status ?? "")) link.down(true);
  }
  function watchConnection() {
    if (kernel?.connectionStatus === "connected") link.up();
    else link.down(kernel?.connectionStatus === "disconnected");
  }
  function showIfStopped() {
    if (link.status !== "lost" || state().kind === "site") return; // the site has a banner of its own
    for (const part of host.children) part.toggleAttribute("inert", true);
    host.prepend(el("p.hn-stopped", { role: "alert" }, model.get("_no_kernel").lost));
  }

  host.classList.add("hn-widget");
  const page = openPage(host, link, state(), closing.signal);
  keepKeys(host, closing.signal);
  link.watch(showIfStopped);
  model.on("change:_state", receive);
  model.on("msg:custom", hear);
  kernel?.statusChanged.connect(watchKernel);
  kernel?.connectionStatusChanged.connect(watchConnection);
  return () => {
    model.off("change:_state", receive);
    model.off("msg:custom", hear);
    kernel?.statusChanged.disconnect(watchKernel);
    kernel?.connectionStatusChanged.disconnect(watchConnection);
    closing.abort();
    link.close();
  };
}

export default { render };
