// Maps each kind of state to the function that draws it.
/** @import { Connection, Mounted, State } from "./types" */
/** @import { Modal } from "./common/modal.js" */
/** @import { BrowserStorage } from "./connection/storage.js" */
import { mountCards } from "./cards/cards.js";
import { mountClasswork } from "./classroom/classwork.js";
import { mountProjector } from "./classroom/projector.js";
import { mountSlips, mountTeacher } from "./classroom/teacher.js";
import { mountRoom } from "./friends/room.js";
import { mountLearn } from "./learn/learn.js";
import { mountEditor, mountLessonList } from "./lesson_editor/editor.js";
import { mountCustomGame } from "./site/custom-game.js";
import { mountGames } from "./site/games.js";
import { mountRules } from "./site/rules.js";
import { mountStart } from "./site/start.js";
import { mountStatistics } from "./statistics/statistics.js";
import { mountTable } from "./table/table.js";

/** @typedef {Exclude<State, { kind: "site" }>} Section */

/**
 * Kinds that share their code also share one element, and so keep the focus and the scrolling between them.
 * @type {{ [Each in Section as Each["kind"]]: (host: HTMLElement, link: Connection, modal: Modal, storage?: BrowserStorage) => { receive: (state: Each & { lang: string }) => void } }}
 */
export const MOUNTS = {
  cards: mountCards,
  table: mountTable,
  replay: mountTable,
  lesson: mountLearn,
  question: mountLearn,
  map: mountLearn,
  start: mountStart,
  custom: mountCustomGame,
  games: mountGames,
  rules: mountRules,
  statistics: mountStatistics,
  room: mountRoom,
  teacher: mountTeacher,
  slips: mountSlips,
  classwork: mountClasswork,
  projector: mountProjector,
  "lesson-list": mountLessonList,
  "lesson-editor": mountEditor,
};

/**
 * @param {Section["kind"]} kind
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @param {BrowserStorage} [storage]
 */
export const mountSection = (kind, host, connection, modal, storage) =>
  /** @type {Mounted<Section>} */ (MOUNTS[kind](host, connection, modal, storage));
