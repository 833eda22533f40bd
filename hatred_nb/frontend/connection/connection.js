// Sends requests to Python, matches each with its answer, and reports when none comes.
// A request is never sent twice, so a move is made once or not at all.
/** @import { Answer, ConnectionStatus, PageMessage, Request } from "../types" */

export const TIMEOUT_MS = 4000;
export const SLOW_MS = 45000;

/**
 * What a host provides. It passes Python's messages to `handleMessage`, and calls `up` and `down`.
 * @typedef {{ send(request: Request & { id: string, revision?: number }): void, isBusy(): boolean }} Transport
 */

/** @param {Transport} transport */
export function openConnection(transport) {
  const prefix = Math.random().toString(36).slice(2);
  /**
   * @type {{ id: string, request: Request, resolve(answer: Answer): void }[]} The unanswered requests, oldest
   * first.
   */
  let waiting = [];
  /** @type {Set<() => void>} */
  const watchers = new Set();
  /** @type {ConnectionStatus} */
  let status = "up";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let count = 0;
  let waited = 0;

  /** @param {ConnectionStatus} next */
  function setStatus(next) {
    if (status === next || status === "lost") return;
    status = next;
    for (const watcher of watchers) watcher();
  }

  function wait() {
    clearTimeout(timer);
    timer = waiting.length && status !== "lost" ? setTimeout(onTimeout, TIMEOUT_MS) : undefined;
  }

  // Handles an overdue answer. Nothing pings while no answer is due, since that would keep an idle kernel alive.
  function onTimeout() {
    waited += TIMEOUT_MS;
    if (transport.isBusy()) setStatus(waited < SLOW_MS ? "busy" : "slow");
    else {
      setStatus("silent");
      if (waited <= SLOW_MS) ask({ do: "refresh" });
    }
    wait();
  }

  /**
   * @param {Request} request
   * @param {number} [revision]
   * @returns {Promise<Answer>}
   */
  function ask(request, revision) {
    const id = `${prefix}-${++count}`;
    return new Promise((resolve) => {
      waiting.push({ id, request, resolve });
      if (waiting.length === 1) wait();
      try {
        transport.send({ ...request, id, revision });
      } catch {
        setStatus("silent"); // the host knows that the other end is gone
      }
    });
  }

  /** Records that Python is reachable. Call it for any message from Python, even a state. */
  function alive() {
    waited = 0;
    setStatus("up");
    wait();
  }

  /** @param {PageMessage} message */
  function handleMessage({ id, answer = {}, more }) {
    const index = waiting.findIndex((each) => each.id === id);
    if (index < 0) return;
    // Python answers in order, so the requests before this one were lost, or their answers were.
    const [lost, answered] = [waiting.slice(0, index), waiting[index]];
    waiting = waiting.slice(index + 1);
    alive();
    if (answer.fault) console.error(answer.notice);
    for (const each of lost) each.resolve({});
    answered.resolve(answer);
    if (lost.length && answered.request.do !== "refresh") ask({ do: "refresh" });
    if (more && !waiting.length) ask({ do: "work" });
  }

  return {
    ask,
    handleMessage,
    alive,
    get status() {
      return status;
    },
    /** @param {() => void} listener */
    watch(listener) {
      watchers.add(listener);
      return () => void watchers.delete(listener);
    },
    /** @param {boolean} isFinal */
    down: (isFinal) => setStatus(isFinal ? "lost" : "silent"),
    /** Asks for the state again, after any break in the connection. */
    up: () => void ask({ do: "refresh" }),
    close: () => clearTimeout(timer),
  };
}
