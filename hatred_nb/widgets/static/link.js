// Requests to the kernel, each of which gets one answer.

const PATIENCE_MS = 4000;

// `onSilence(true)` is called when an answer is overdue, and `onSilence(false)` when the kernel speaks again.
export function openLink(model, onSilence = () => {}) {
  const prefix = Math.random().toString(36).slice(2);
  const waiting = new Map();
  let count = 0;

  function tell(silent) {
    onSilence(silent);
    window.dispatchEvent(new CustomEvent("hn-silence", { detail: silent })); // for the web page's banner
  }

  function hear(answer) {
    const request = waiting.get(answer.id);
    if (!request) return;
    waiting.delete(answer.id);
    clearTimeout(request.timer);
    tell(false);
    if (answer.fault) console.error(answer.notice);
    request.resolve(answer);
  }
  model.on("msg:custom", hear);

  return {
    ask(request, buffers = [], patience = PATIENCE_MS) {
      const id = `${prefix}-${++count}`;
      return new Promise((resolve) => {
        waiting.set(id, { resolve, timer: setTimeout(() => tell(true), patience) });
        try {
          model.send({ ...request, id }, undefined, buffers);
        } catch {
          tell(true); // the kernel is known to be gone
        }
      });
    },
    // The kernel has said that it is at work, so the requests under way may take longer.
    wait(patience) {
      for (const request of waiting.values()) {
        clearTimeout(request.timer);
        request.timer = setTimeout(() => tell(true), patience);
      }
    },
    close() {
      model.off("msg:custom", hear);
      for (const { timer } of waiting.values()) clearTimeout(timer);
    },
  };
}
