// Requests to Python, each of which gets one answer, and what is done when none comes.
// A request is never sent twice, so a move is made once or not at all.
/** @import { Answer, LinkStatus, PageMessage, Request } from "../types" */

export const PATIENCE_MS = 4000;
export const SLOW_MS = 45000;

/**
 * What a host provides. It passes what Python says to `hear`, and tells the link when it is up or down.
 * @typedef {{ send(request: Request & { id: string, revision?: number }): void, isBusy(): boolean }} Transport
 */

/** @param {Transport} transport */
export function openLink(transport) {
  const prefix = Math.random().toString(36).slice(2);
  /** @type {{ id: string, request: Request, resolve(answer: Answer): void }[]} Oldest first. */
  let waiting = [];
  /** @type {Set<() => void>} */
  const watchers = new Set();
  /** @type {LinkStatus} */
  let status = "up";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let count = 0;
  let waited = 0;

  /** @param {LinkStatus} next */
  function become(next) {
    if (status === next || status === "lost") return;
    status = next;
    for (const watcher of watchers) watcher();
  }

  function wait() {
    clearTimeout(timer);
    timer = waiting.length && status !== "lost" ? setTimeout(overdue, PATIENCE_MS) : undefined;
  }

  // Nothing pings while no answer is due, since that would keep an idle kernel alive.
  function overdue() {
    waited += PATIENCE_MS;
    if (transport.isBusy()) become(waited < SLOW_MS ? "busy" : "slow");
    else {
      become("silent");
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
        become("silent"); // the host knows that the other end is gone
      }
    });
  }

  /** Python has said something, if only a state. */
  function alive() {
    waited = 0;
    become("up");
    wait();
  }

  /** @param {PageMessage} message */
  function hear({ id, answer = {}, more }) {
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
    hear,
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
    down: (isFinal) => become(isFinal ? "lost" : "silent"),
    /** After any break, the state is asked for again. */
    up: () => void ask({ do: "refresh" }),
    close: () => clearTimeout(timer),
  };
}
