// The icons, as strokes on a grid of 24. They take the colour of the text beside them.
/** @import { Button } from "../types" */
import { svg } from "./dom.js";

/** @typedef {NonNullable<Button["icon"]>} IconName */

/** @type {Record<IconName, string>} */
const PATHS = {
  add: "M12 5v14M5 12h14",
  again: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5",
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5c-2-2-6-2-9-1.5v13.5c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5zM12 6.5V20",
  bot: "M5 8.5h14V19.5H5zM12 8.5V4.5M9.5 13v1.5M14.5 13v1.5M2 13v2.5M22 13v2.5",
  calendar: "M4 6h16v14.5H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4",
  cards: "M10.5 3.5l9 2-3 15-9-2zM8.5 6L3 7.5l3 11",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V8.5",
  check: "M4.5 12.5l5 5 10-11",
  clock: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 7.5V12l3 2",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  delete: "M4 7h16M9.5 7V4h5v3M6 7l1 13.5h10L18 7M10 11v6M14 11v6",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4.5 20h15",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  eye: "M2 12c4.5-8.5 15.5-8.5 20 0-4.5 8.5-15.5 8.5-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  first: "M18 5l-7 7 7 7M6 5v14",
  flag: "M5.5 21V4M5.5 4.5H19l-3 4.5 3 4.5H5.5",
  forward: "M9 5l7 7-7 7",
  hint: "M9.5 21h5M9 17.5h6c0-3 3.5-4 3.5-8a6.5 6.5 0 0 0-13 0c0 4 3.5 5 3.5 8z",
  last: "M6 5l7 7-7 7M18 5v14",
  learn: "M2 9.5L12 4.5l10 5-10 5zM6 12v5c3 3 9 3 12 0v-5",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  list: "M9 6.5h11M9 12h11M9 17.5h11M4 6.5h1M4 12h1M4 17.5h1",
  lock: "M5.5 11h13v9.5h-13zM8 11V7.5a4 4 0 0 1 8 0V11",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  open: "M3 19V5h6l2 2.5h8V11M3 19l3-8h16l-3 8z",
  pause: "M8.5 5v14M15.5 5v14",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 19.5c1-6 12-6 13 0M16 5.5c3.5.5 3.5 5.5 0 6M18 15c2 .7 3.2 2.2 3.5 4.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-7 14-7 15 0",
  play: "M7 4.5v15l12.5-7.5z",
  print: "M7 8V3.5h10V8M7 17H3.5V8h17v9H17M7 13.5h10v7H7z",
  review: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5l5 5",
  screen: "M3 4.5h18v12H3zM12 16.5V20M8 20h8",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4.5v5M9 14.5v5",
  share: "M12 15V3.5M8 7l4-4 4 4M7 11H5v9.5h14V11h-2",
  trophy: "M7 4h10v5.5a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 4 5.5M17 6h3.5c0 3.5-1.5 5-4 5.5M12 14.5V20M8 20h8",
  undo: "M8 4L3.5 8.5 8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M4.5 20h15",
};

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "hn-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
