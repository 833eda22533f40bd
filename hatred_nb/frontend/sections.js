// Maps each kind of state to the function that draws it.
/** @import { Connection, Mounted, State } from "./types" */
/** @import { Modal } from "./common/modal.js" */
import { mountCards } from "./cards/cards.js";
import { mountTeacher } from "./classroom/teacher.js";
import { mountRoom } from "./friends/room.js";
import { mountLearn } from "./learn/learn.js";
import { mountEditor, mountLessonList } from "./lesson_editor/editor.js";
import { mountRules } from "./site/rules.js";
import { mountStart } from "./site/start.js";
import { mountStatistics } from "./statistics/statistics.js";
import { mountTable } from "./table/table.js";

/** @typedef {Exclude<State, { kind: "site" }>} Section */

/**
 * Kinds that share their code also share one element, and so keep the focus and the scrolling between them.
 * @type {{ [Each in Section as Each["kind"]]: (host: HTMLElement, link: Connection, modal: Modal) => { receive: (state: Each & { lang: string }) => void } }}
 */
export const MOUNTS = {
  cards: mountCards,
  table: mountTable,
  replay: mountTable,
  lesson: mountLearn,
  question: mountLearn,
  map: mountLearn,
  start: mountStart,
  rules: mountRules,
  statistics: mountStatistics,
  room: mountRoom,
  teacher: mountTeacher,
  "lesson-list": mountLessonList,
  "lesson-editor": mountEditor,
};

/**
 * @param {Section["kind"]} kind
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 */
export const mountSection = (kind, host, connection, modal) =>
  /** @type {Mounted<Section>} */ (MOUNTS[kind](host, connection, modal));
