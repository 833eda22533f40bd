// The page's side of the static site's worker. The first screen is drawn before Python has started, and requests wait for it.
/** @import { PageMessage, Shown, SiteState } from "../types" */
/** @import { Files, News } from "../static/types" */

import { one } from "../common/dom.js";
import { installFaces } from "../common/faces.js";
import { openConnection } from "../connection/connection.js";
import { storedItems } from "../connection/storage.js";
import { openPage } from "../page.js";

/**
 * @typedef {object} Site
 * @property {string} version Differs between exports. manifest.json has it too.
 * @property {string} worker The worker's source.
 * @property {Files} files
 * @property {Record<string, { faces: string, state: Shown<SiteState> }>} first
 */
/** @type {Site} */
const site = JSON.parse(one(document.body, "#hn-site")?.textContent ?? "");
const { files, first } = site;
/**
 * @type {(cause: string) => void} Shows why the site cannot run. The page defines it, so that it works without this
 * file.
 */
const giveUp = Reflect.get(window, "hnGiveUp");
const bar = /** @type {HTMLElement} */ (document.getElementById("hn-fetching"));

/** Reloads an outdated cached page. Skips the check if a service worker controls the page or it was just reloaded. */
async function reloadIfOutdated() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigator.serviceWorker?.controller || navigation?.type === "reload") return;
  const { version } = await (await fetch("manifest.json", { cache: "no-cache" })).json();
  if (version !== site.version) location.reload();
}
reloadIfOutdated().catch(() => undefined); // with no network, keep the cached page

const worker = new Worker(URL.createObjectURL(new Blob([site.worker], { type: "text/javascript" })), {
  type: "module",
});
worker.postMessage({ files, base: new URL(".", location.href).href });
let isRunning = false;
const connection = openConnection({
  send(request) {
    worker.postMessage(JSON.stringify(request));
    if (request.do === "lang" && !isRunning) paint(request.value);
  },
  isBusy: () => true,
});

const stored = storedItems();
const query = new URLSearchParams(location.search);
const [language = "en"] = [query.get("lang"), stored.get("setting:lang"), ...navigator.languages]
  .map((tag) => String(tag).slice(0, 2).toLowerCase())
  .filter((code) => Object.hasOwn(first, code));
for (const [lang, { faces }] of Object.entries(first)) installFaces(lang, faces);

/** @param {string} lang */
const header = (lang) => ({ ...first[lang].state, page: null, address: {}, section: null });
const page = openPage(
  document.getElementsByTagName("main")[0],
  connection,
  header(language),
  new AbortController().signal,
);
// The start page is drawn early only for a new visitor with no link, since only Python knows what others will see.
const isNewcomer = [...stored.keys()].every((key) => key === "setting:lang");
const showsStart = isNewcomer && [...query.keys()].every((name) => name === "lang");
/** @param {string} lang */
const paint = (lang) => page.receive(showsStart ? first[lang].state : header(lang));
paint(language);

/** @param {PageMessage & { state?: Shown<SiteState> }} message */
function handleMessage({ state, ...message }) {
  if (state?.section) page.receive(state);
  page.handleMessage(message);
  connection.handleMessage(message);
}

/** @param {MessageEvent<string | News>} event */
worker.onmessage = ({ data }) => {
  connection.alive();
  if (typeof data === "string") handleMessage(JSON.parse(data));
  else if ("fetching" in data) {
    Object.assign(bar, { hidden: false, className: `hn-${data.fetching}` });
    bar.getElementsByTagName("progress")[0].value = data.share;
  } else if ("ready" in data) {
    bar.hidden = isRunning = true;
    // The service worker is registered only now, so that caching does not compete with the download. Plain HTTP has
    // no service workers.
    if (data.ready === "game") navigator.serviceWorker?.register("sw.js").catch(console.warn);
  } else giveUp(data.trouble);
};
// A syntax error has a message, and means an old browser. A worker that is forbidden gives an event with none.
worker.onerror = ({ message }) => giveUp(message ? "old" : "fault");
