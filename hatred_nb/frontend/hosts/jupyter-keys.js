// Keeps keys that are pressed in a widget from reaching Jupyter, where "d d" would delete the cell.
// Jupyter may get a key before the widget does, and looks for the attribute only on the focused element itself.

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function keepKeysFromJupyter(root, signal) {
  /** @param {KeyboardEvent} event */
  function mark({ target, key, ctrlKey, metaKey, altKey, shiftKey }) {
    const isJupyters = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    if (target instanceof Element && root.contains(target))
      target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
  }
  window.addEventListener("keydown", mark, { capture: true, signal });
}
