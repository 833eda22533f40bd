// The socket host's end in the page. Each connection gets a fresh screen, so after a break all is said again.
/** @import { Message, Shown, State } from "../types" */
import { openLink } from "../link/link.js";
import { openPage } from "../page.js";
import { installFaces } from "../shared/faces.js";

const BEAT_MS = 5000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 3000;

/** @type {WebSocket | undefined} */
let socket;
/** @type {ReturnType<typeof openPage> | undefined} */
let page;
let hasHeard = false; // anything, since the last beat
let retry = FIRST_RETRY_MS;

const link = openLink({
  send(request) {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("There is no connection");
    socket.send(JSON.stringify(request));
  },
  isBusy: () => false,
});

/** @param {Message & { state?: Shown<State>, faces?: string, lang: string }} message */
function hear({ state, faces, lang, ...message }) {
  hasHeard = true;
  retry = FIRST_RETRY_MS;
  link.alive();
  if (faces) installFaces(lang, faces);
  if (state && page) page.receive(state);
  else if (state) page = openPage(document.getElementsByTagName("main")[0], link, state, new AbortController().signal);
  page?.hear(message);
  link.hear(message);
}

function connect() {
  const fresh = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname.replace(/\/$/, "")}/socket`);
  socket = fresh;
  hasHeard = true;
  fresh.onopen = () => page?.startOver();
  fresh.onmessage = ({ data }) => hear(JSON.parse(data));
  fresh.onclose = hangUp;
}

function hangUp() {
  if (!socket) return;
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
  link.down(false);
  setTimeout(connect, retry);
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
