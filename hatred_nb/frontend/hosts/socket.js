// The socket host's end in the page. Each connection gets a fresh screen, which the page then
// leads back to what it shows.
/** @import { PageMessage, Shown, State } from "../types" */
import { openLink } from "../link/link.js";
import { openPage } from "../page.js";
import { installFaces } from "../shared/faces.js";

const BEAT_MS = 5000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 3000;
const UNNOTICED_MS = 2000; // a shorter break gets no banner
const SERVER_FULL = 1013; // the protocol's code for "try again later"
const FULL_RETRY_MS = 5000;

const pageId = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {WebSocket | undefined} */
let socket;
/** @type {ReturnType<typeof openPage> | undefined} */
let page;
let hasHeard = false; // anything, since the last beat
let retry = FIRST_RETRY_MS;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let bannerTimer;

const link = openLink({
  send(request) {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("There is no connection");
    socket.send(JSON.stringify(request));
  },
  isBusy: () => socket?.readyState === WebSocket.OPEN && bannerTimer === undefined,
});

/** @param {PageMessage & { state?: Shown<State>, faces?: string, lang: string }} message */
function hear({ state, faces, lang, ...message }) {
  hasHeard = true;
  retry = FIRST_RETRY_MS;
  clearTimeout(bannerTimer);
  bannerTimer = undefined;
  link.alive();
  if (faces) installFaces(lang, faces);
  if (state && page) page.receive(state);
  else if (state) page = openPage(document.getElementsByTagName("main")[0], link, state, new AbortController().signal);
  page?.hear(message);
  link.hear(message);
}

function connect() {
  const path = `${location.pathname.replace(/\/$/, "")}/socket?id=${pageId}`;
  const fresh = new WebSocket(location.origin.replace("http", "ws") + path);
  socket = fresh;
  hasHeard = true;
  fresh.onopen = () => page?.restore();
  fresh.onmessage = ({ data }) => JSON.parse(data).forEach(hear);
  fresh.onclose = ({ code }) => hangUp(code === SERVER_FULL);
}

function hangUp(isFull = false) {
  if (!socket) return;
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
  bannerTimer ??= setTimeout(() => link.down(false), UNNOTICED_MS);
  document.getElementById("hn-loading")?.toggleAttribute("data-full", isFull);
  setTimeout(connect, isFull ? FULL_RETRY_MS : retry);
  retry = Math.min(2 * retry, LAST_RETRY_MS);
}

// A dead network closes no socket, and the other player's move would never come.
function beat() {
  if (!hasHeard) return hangUp();
  hasHeard = false;
  if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
}

setInterval(beat, BEAT_MS);
window.addEventListener("hashchange", () => location.reload()); // a link with a secret, pasted over this one
connect();
