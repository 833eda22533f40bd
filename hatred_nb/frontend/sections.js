// Which code draws each kind of state.
/** @import { Link, Mounted, State } from "./types" */
/** @import { Modal } from "./shared/modal.js" */
import { mountCards } from "./cards/cards.js";
import { mountTeacher } from "./classroom/teacher.js";
import { mountLearn } from "./learn/learn.js";
import { mountRules } from "./site/rules.js";
import { mountStart } from "./site/start.js";
import { mountStatistics } from "./statistics/statistics.js";
import { mountTable } from "./table/table.js";
import { mountRoom } from "./together/room.js";

/** @typedef {Exclude<State, { kind: "site" }>} Section */

/**
 * Kinds that share their code also share one element, and so keep the focus and the scrolling between them.
 * @type {{ [Each in Section as Each["kind"]]: (host: HTMLElement, link: Link, modal: Modal) => { receive: (state: Each & { lang: string }) => void } }}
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
  room: mountRoom,
  teacher: mountTeacher,
};

/**
 * @param {Section["kind"]} kind
 * @param {HTMLElement} host
 * @param {Link} link
 * @param {Modal} modal
 */
export const mountSection = (kind, host, link, modal) =>
  /** @type {Mounted<Section>} */ (MOUNTS[kind](host, link, modal));
