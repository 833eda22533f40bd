// Which code draws each kind of state.
/** @import { Link, Mounted, State } from "./types" */
import { mountCards } from "./cards/cards.js";
import { mountLearn } from "./learn/learn.js";
import { mountRules } from "./site/rules.js";
import { mountStart } from "./site/start.js";
import { mountStatistics } from "./statistics/statistics.js";
import { mountTable } from "./table/table.js";

/** @typedef {Exclude<State, { kind: "site" }>} Section */

/**
 * Kinds that share their code also share one element, and so keep the focus and the scrolling between them.
 * @type {{ [Each in Section as Each["kind"]]: (host: HTMLElement, link: Link) => { receive: (state: Each & { lang: string }) => void } }}
 */
export const MOUNTS = {
  cards: mountCards,
  table: mountTable,
  replay: mountTable,
  lesson: mountLearn,
  map: mountLearn,
  start: mountStart,
  rules: mountRules,
  statistics: mountStatistics,
};

/**
 * @param {Section["kind"]} kind
 * @param {HTMLElement} host
 * @param {Link} link
 */
export const mountSection = (kind, host, link) => /** @type {Mounted<Section>} */ (MOUNTS[kind](host, link));
