// Keeps a tap from pressing a button that has only just appeared under the finger.
import { all } from "./dom.js";

export const QUIET_MS = 700;
const FINGER_PX = 24;

let last = { x: 0, y: 0, time: -Infinity, isTouch: false };
/** @type {Set<HTMLElement>} */
const waiting = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function wakeWhenQuiet() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    for (const node of waiting) node.classList.remove("hn-waits");
    waiting.clear();
  }, QUIET_MS);
}

/** @param {PointerEvent} event */
function note({ clientX: x, clientY: y, pointerType }) {
  last = { x, y, time: performance.now(), isTouch: pointerType !== "mouse" };
  if (waiting.size) wakeWhenQuiet();
}

/** Starts to note where the pointer is pressed. Calling it again changes nothing. */
export function watchTaps() {
  window.addEventListener("pointerdown", note, true);
  window.addEventListener("pointerup", note, true);
}

/** @param {HTMLElement} node */
function isUnderFinger(node) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const distance = Math.max(left - last.x, last.x - right, top - last.y, last.y - bottom);
  return last.isTouch && performance.now() - last.time < QUIET_MS && distance < FINGER_PX;
}

/**
 * Makes controls ignore the pointer until it has been still for a moment.
 * @param {HTMLElement} box What has just appeared.
 * @param {boolean} isUnasked If it came by itself, all its controls wait, and otherwise those under the last tap.
 * @param {string} selector Which of its parts are controls.
 */
export function waitForStillFinger(box, isUnasked = false, selector = "button, label") {
  const controls = all(box, selector).filter((node) => isUnasked || isUnderFinger(node));
  for (const node of controls) {
    node.classList.add("hn-waits");
    waiting.add(node);
  }
  if (controls.length) wakeWhenQuiet();
}

/**
 * Returns English words with "tap" for "click" on a touch screen. Russian has one verb for both.
 * @param {string} text
 */
export const forThisDevice = (text) =>
  matchMedia("(pointer: coarse)").matches ? text.replace(/\bclick\b/g, "tap").replace(/\bClick\b/g, "Tap") : text;
