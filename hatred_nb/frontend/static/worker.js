// Runs Python under Pyodide, off the page's thread, and carries its messages. static/worker.py is the other half.
/** @import { Files, News, Part } from "./types" */
import { DownloadError, fetchAll } from "./downloads.js";

/**
 * @typedef {object} Host
 * @property {(request: string) => void} receive
 * @property {(trouble?: string) => void} search_arrived
 * @property {() => boolean} work
 */

const DOWNLOAD_SHARE = 0.85; // the download's share of the progress bar; the rest is for starting Python

/** @param {string | News} message */
const tell = (message) => postMessage(message);

/** @param {Blob} source A module, which is imported from memory since hosts disagree on its MIME type. */
const importFrom = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));

/** @param {Part} part */
function progressOf(part) {
  let told = -1;
  return (/** @type {number} */ share) => {
    if (share - told < 0.01 && share < 1) return;
    told = share;
    tell({ fetching: part, share: share * DOWNLOAD_SHARE });
  };
}

/**
 * @param {Record<keyof Files["game"], Blob>} got
 * @param {object} lock
 */
async function startPyodide(got, lock) {
  // Pyodide fetches its interpreter and library itself, and reports neither progress nor failure. So `fetch` is
  // replaced for a while, to give it our copies.
  const interpreter = await got.interpreter.arrayBuffer();
  if (!WebAssembly.validate(interpreter)) throw new WebAssembly.CompileError();
  const [{ loadPyodide }, runtime] = await Promise.all([importFrom(got.loader), importFrom(got.runtime)]);
  const usualFetch = self.fetch;
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(interpreter, { headers: { "Content-Type": "application/wasm" } })
      : new Response(got.library);
  try {
    return await loadPyodide({
      indexURL: self.location.origin,
      packageBaseUrl: self.location.origin,
      createPyodideModule: runtime.default,
      lockFileContents: lock,
    });
  } finally {
    self.fetch = usualFetch;
  }
}

/** @param {{ files: Files, base: string }} site */
async function start({ files, base }) {
  const got = await fetchAll(base, files.game, progressOf("game"));
  const pyodide = await startPyodide(got, files.lock);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  /** @param {Blob} archive */
  const unpack = async (archive) => pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  await unpack(got.code);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  // Runs a long job one step at a time, so that the page is answered in between.
  function workSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => host.work() && workSoon());
  }

  async function fetchSearch() {
    try {
      const archives = await fetchAll(base, files.search, progressOf("search"));
      for (const archive of Object.values(archives)) await unpack(archive);
      host.search_arrived();
    } catch (error) {
      if (!(error instanceof DownloadError)) console.error(error);
      host.search_arrived(error instanceof DownloadError ? error.trouble : "fault");
    }
    tell({ ready: "search" });
    workSoon();
  }

  /** @type {Host} */
  const host = pyodide.pyimport("hatred_nb.static.worker").WorkerHost(tell, () => void fetchSearch());
  tell({ ready: "game" });
  return (/** @type {string} */ request) => {
    host.receive(request);
    workSoon();
  };
}

/** @param {unknown} error */
function giveUp(error) {
  if (error instanceof DownloadError) return tell({ trouble: error.trouble === "download" ? "download" : "damaged" });
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) return tell({ trouble: "old" });
  console.error(error);
  tell({ trouble: "fault" });
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

// The first message names the files, and the rest are requests.
self.onmessage = ({ data }) => {
  if (started) started.then((receive) => receive(data)).catch(giveUp);
  else started = start(data);
};
