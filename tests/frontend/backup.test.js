import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { itemsToAdd, readBackup, writeBackup } from "../../hatred_nb/frontend/site/backup.js";

const sample = readFileSync(new URL("../samples/v1-saved-browser.json", import.meta.url), "utf8");
const game = (moves, at) => ({ text: `hatred-nb saved game, version 2\n\n${moves}\nend of saved game\n`, at });

test("a saved file reads back, and one that is cut, foreign or newer is refused", () => {
  const items = readBackup(sample);
  assert.deepEqual(readBackup(writeBackup(new Map(Object.entries(items)))), items);
  assert.equal(itemsToAdd(items, new Map()).length, Object.keys(items).length);
  for (const text of [sample.slice(0, -9), "null", "[]", '{"items": {}}']) assert.equal(readBackup(text), "unreadable");
  assert.equal(readBackup(sample.replace('"version": 1', '"version": 2')), "tooNew");
});

test("restoring loses no move of either copy of a game, and keeps the browser's other items", () => {
  const [short, long, other] = [game("1. A to 1", 1), game("1. A to 1, end", 2), game("1. take pile", 3)];
  const added = (fromFile, own) => itemsToAdd({ "game:a": fromFile }, new Map([["game:a", own]]));
  assert.deepEqual(added(long, short), [["game:a", long]]);
  assert.deepEqual(added(short, long), []);
  assert.deepEqual(added(other, long), [["game:a-3", other]]);
  const finished = { text: "zlib:eNo=", at: 4 };
  assert.deepEqual(added(finished, long), [["game:a-4", finished]]);
  assert.deepEqual(added(long, finished), [["game:a-2", long]]);
  assert.deepEqual(added(finished, finished), []);
  assert.deepEqual(itemsToAdd({ "step:a": "helped" }, new Map([["step:a", "alone"]])), []);
});
