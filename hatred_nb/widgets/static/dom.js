// Building the page. Text only ever enters as text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

// Rebuilds a node's children only when what they show has changed.
const lastShown = new WeakMap();
export function region(node, data, build) {
  const key = JSON.stringify(data ?? null);
  if (lastShown.get(node) === key) return false;
  lastShown.set(node, key);
  node.replaceChildren(...[data ? build(data) : []].flat().filter(Boolean));
  return true;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Like `region`, but keeps the nodes that are already right, since laying out a card's SVG is slow.
// For content with no listeners of its own.
export function patchedRegion(node, data, build) {
  const key = JSON.stringify(data);
  if (lastShown.get(node) !== key) patchChildren(node, [build(data)].flat().filter(Boolean));
  lastShown.set(node, key);
}

function patchChildren(parent, wanted) {
  const kind = (node) => `${node.nodeName} ${node.dataset?.zone ?? node.dataset?.key ?? node.classList?.[0]}`;
  const spare = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const index = spare.findIndex((old) => kind(old) === kind(node));
    return index < 0 ? node : patch(spare.splice(index, 1)[0], node);
  });
  for (const old of spare) old.remove();
  kept.forEach((node, index) => parent.childNodes[index] === node || parent.insertBefore(node, parent.childNodes[index] ?? null));
}

function patch(old, wanted) {
  if (old.isEqualNode(wanted)) return old;
  if (old.nodeType === Node.TEXT_NODE) return Object.assign(old, { data: wanted.data });
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, [...wanted.childNodes]);
  return old;
}

// The faces are SVG made by the kernel, and all widgets on a page share one copy for each language.
export function installFaces(lang, definitions) {
  if (document.getElementById(`hn-faces-${lang}`)) return;
  const sheet = new DOMParser().parseFromString(`<svg xmlns="${SVG}">${definitions}</svg>`, "image/svg+xml");
  const holder = el(".hn-faces", { id: `hn-faces-${lang}`, "aria-hidden": "true" });
  holder.append(document.adoptNode(sheet.documentElement));
  document.body.append(holder);
}

export function cardFace(card, lang) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("viewBox", "0 0 100 140");
  svg.setAttribute("class", "hn-card");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#hn-${lang}-${card}`);
  svg.append(use);
  return svg;
}

export function saveFile({ name, text, type = "text/plain" }) {
  const url = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10000);
}

// A message of many megabytes would drop the socket, so a file's size is checked here too.
let filePicker; // kept, or it may be collected while it is open
export function pickFile({ maxBytes, tooLarge }, onData, onRefusal) {
  filePicker = el("input", { type: "file" });
  filePicker.onchange = async () => {
    const [file] = filePicker.files;
    if (file?.size > maxBytes) onRefusal(tooLarge);
    else if (file) onData(await file.arrayBuffer());
  };
  filePicker.click();
}

// Plain keys pressed in a widget are the widget's, not Jupyter's, where "d d" would delete the cell.
// Jupyter may hear a key before the widget does, and heeds the mark only on the focused element itself.
export function keepKeys(root) {
  root.classList.add("hn-keeps-keys");
  if (window.hnKeepsKeys) return;
  window.hnKeepsKeys = true;
  const mark = ({ target, key, ctrlKey, metaKey, altKey, shiftKey }) => {
    const isJupyters = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
    if (target.closest?.(".hn-keeps-keys")) target.toggleAttribute("data-lm-suppress-shortcuts", !isJupyters);
  };
  window.addEventListener("keydown", mark, true);
}
