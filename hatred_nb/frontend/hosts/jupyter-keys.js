// Plain keys pressed in a widget are the widget's, not Jupyter's, where "d d" would delete the cell.
// Jupyter may hear a key before the widget does, and heeds the mark only on the focused element itself.

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function keepKeys(root, signal) {
  /** @param {KeyboardEvent} event */
  function mark({ target, key, ctrlKey, metaKey, altKey, shiftKey }) {
    const isJupyters = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    if (target instanceof Element && root.contains(target))
      target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
  }
  window.addEventListener("keydown", mark, { capture: true, signal });
}
