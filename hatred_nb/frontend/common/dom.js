// Helpers that build and update the DOM. Text only ever enters as text nodes and attribute values.
/** @import { Child, Children } from "../types" */

/**
 * @param {Children} children
 * @returns {(Node | string)[]}
 */
function present(children) {
  if (Array.isArray(children)) return children.flatMap(present);
  if (typeof children === "number") return [String(children)];
  return children ? [children] : [];
}

/**
 * @template {string} Spec
 * @typedef {Spec extends `${infer Tag}.${string}` ? ElementOf<Tag>
 *   : Spec extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Spec] : HTMLElement} ElementOf
 */

/**
 * Creates an element from a tag and its classes, such as "button.hn-primary". With no tag it is a div.
 * @template {string} Spec
 * @param {Spec} spec
 * @param {Record<string, string | number | boolean | null | undefined | ((event: MouseEvent) => unknown)>} attributes
 * @param {Children[]} children
 */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  if (tag === "button") node.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === true) node.setAttribute(name, "");
    else if (value || value === 0 || value === "") node.setAttribute(name, String(value));
  }
  node.append(...present(children));
  return /** @type {ElementOf<Spec>} */ (node);
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const one = (root, selector) => /** @type {HTMLElement | null} */ (root.querySelector(selector));

/**
 * Returns the event's target, or its nearest ancestor, that matches the selector.
 * @param {Event} event
 * @param {string} selector
 */
export const closest = ({ target }, selector) =>
  target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;

/** @type {WeakMap<Element, string>} */
const lastShown = new WeakMap();

/**
 * @param {Element} node
 * @param {unknown} data
 */
function isNew(node, data) {
  const key = JSON.stringify(data ?? null);
  const differs = lastShown.get(node) !== key;
  lastShown.set(node, key);
  return differs;
}

/**
 * Rebuilds a node's children, but only when what they show has changed. With no data it is left empty.
 * @template Data
 * @param {Element} node
 * @param {Data | null | undefined | false} data
 * @param {(data: Data) => Children} build
 */
export function renderIfChanged(node, data, build) {
  if (!isNew(node, data)) return false;
  node.replaceChildren(...(data ? present(build(data)) : []));
  return true;
}

/**
 * Like `renderIfChanged`, but reuses the nodes that are already right, since laying out a card's SVG is slow, and
 * so that a control keeps its focus. It is for content with no listeners of its own.
 * @param {Element} node
 * @param {unknown} data
 * @param {() => Children} build
 */
export function patchIfChanged(node, data, build) {
  if (isNew(node, data)) patchChildren(node, [...el("", {}, build()).childNodes]);
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Node} node */
const kindOf = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.getAttribute("data-zone") ?? node.getAttribute("data-key") ?? node.classList[0]}`
    : node.nodeName;

/**
 * @param {Element} parent
 * @param {ChildNode[]} wanted
 */
function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const index = spare.findIndex((old) => kindOf(old) === kindOf(node));
    return index < 0 ? node : patch(spare.splice(index, 1)[0], node);
  });
  for (const old of spare) old.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} wanted
 */
function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return old;
  if (!(old instanceof Element && wanted instanceof Element)) return Object.assign(old, { data: wanted.textContent });
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, [...wanted.childNodes]);
  return old;
}

/**
 * Sets a node's CSS lengths as shares of its parent's, and returns the node.
 * @param {HTMLElement} node
 * @param {Record<string, number>} shares
 */
export function placed(node, shares) {
  for (const [name, share] of Object.entries(shares)) node.style.setProperty(name, `${100 * share}%`);
  return node;
}

/**
 * @param {string} name
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 */
export function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}
