// Times, in the viewer's own time zone.
/** @import { Time } from "../types" */

/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/**
 * @param {number} at Seconds since 1970.
 * @param {string} lang
 */
export function shortTime(at, lang) {
  // The browser's own variant of the language decides the order of day and month.
  formats[lang] ??= new Intl.DateTimeFormat(navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  return formats[lang].format(at * 1000);
}

/**
 * @param {Time} time
 * @param {string} lang
 */
export const timeWords = ({ words, at }, lang) => `${words} ${shortTime(at, lang)}`;

/**
 * Returns the last second of a date field's day.
 * @param {string} day
 */
export const endOfDay = (day) => new Date(`${day}T23:59:59`).getTime() / 1000;

/**
 * Returns a time's day, for a date field.
 * @param {number} at
 */
export const dayOf = (at) =>
  new Date((at - 60 * new Date(at * 1000).getTimezoneOffset()) * 1000).toISOString().slice(0, 10);
