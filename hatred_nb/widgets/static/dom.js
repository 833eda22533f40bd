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

// Keys pressed in a widget are the widget's, not JupyterLab's.
export function keepKeys(root) {
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey || event.altKey)) event.stopPropagation();
  });
}
