// The page's side of the server's socket. Each connection gets a new screen, and the page then
// restores that screen to what it was showing.
/** @import { PageMessage, Shown, State } from "../types" */

import { installFaces } from "../common/faces.js";
import { openConnection } from "../connection/connection.js";
import { storedItems } from "../connection/storage.js";
import { openPage } from "../page.js";

const HEARTBEAT_MS = 5000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 3000;
const BANNER_DELAY_MS = 2000; // a shorter break gets no banner
const SERVER_FULL = 1013; // the protocol's code for "try again later"
const FULL_RETRY_MS = 5000;

const pageId = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {WebSocket | undefined} */
let socket;
/** @type {ReturnType<typeof openPage> | undefined} */
let page;
let hasReceived = false; // whether any message has arrived since the last heartbeat
let isIdle = false; // whether nobody has touched the page since the last message from the server
let retry = FIRST_RETRY_MS;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let bannerTimer;

const connection = openConnection({
  send(request) {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("There is no connection");
    socket.send(JSON.stringify(request));
  },
  isBusy: () => socket?.readyState === WebSocket.OPEN && bannerTimer === undefined,
});

/** @param {PageMessage & { state?: Shown<State>, faces?: string, lang: string }} message */
function handleMessage({ state, faces, lang, ...message }) {
  hasReceived = true;
  isIdle = true;
  retry = FIRST_RETRY_MS;
  clearTimeout(bannerTimer);
  bannerTimer = undefined;
  connection.alive();
  if (faces) installFaces(lang, faces);
  if (state && page) page.receive(state);
  else if (state)
    page = openPage(document.getElementsByTagName("main")[0], connection, state, new AbortController().signal);
  page?.handleMessage(message);
  connection.handleMessage(message);
}

function connect() {
  const path = `${location.pathname.replace(/\/$/, "")}/socket?id=${pageId}${isIdle ? "&idle=1" : ""}`;
  const fresh = new WebSocket(location.origin.replace("http", "ws") + path);
  socket = fresh;
  hasReceived = true;
  fresh.onopen = () => page?.restore();
  fresh.onmessage = ({ data }) => JSON.parse(data).forEach(handleMessage);
  fresh.onclose = ({ code }) => reconnect(code === SERVER_FULL);
}

function reconnect(isFull = false) {
  if (!socket) return;
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
  bannerTimer ??= setTimeout(() => connection.down(false), BANNER_DELAY_MS);
  document.getElementById("hn-loading")?.toggleAttribute("data-full", isFull);
  setTimeout(connect, isFull ? FULL_RETRY_MS : retry);
  retry = Math.min(2 * retry, LAST_RETRY_MS);
}

// A dead network closes no socket, and the other player's move would never come.
function heartbeat() {
  if (!hasReceived) return reconnect();
  hasReceived = false;
  if (socket?.readyState === WebSocket.OPEN) socket.send("ping");
}

for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => (isIdle = false), true);
setInterval(heartbeat, HEARTBEAT_MS);
// The hash changes when a link with a secret is pasted over this one.
window.addEventListener("hashchange", () => location.reload());
connect();
storedItems("setting:"); // this makes the browser load its storage while the socket connects
