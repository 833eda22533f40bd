import assert from "node:assert/strict";
import { test } from "node:test";
import { openConnection, SLOW_MS, TIMEOUT_MS } from "../../hatred_nb/frontend/connection/connection.js";

function linked({ mock }, isBusy = false) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [];
  const link = openConnection({ send: (request) => sent.push(request), isBusy: () => isBusy });
  const wait = (ms) => {
    for (let waited = 0; waited < ms; waited += 1000) mock.timers.tick(1000);
  };
  return { link, sent, wait, names: () => sent.map((request) => request.do) };
}

test("a lost move is not sent again, and the state is asked for", async (t) => {
  const { link, sent, wait, names } = linked(t);
  const asked = link.ask({ do: "move", move: "end" }, 3);
  wait(TIMEOUT_MS);
  assert.deepEqual([link.status, names()], ["silent", ["move", "refresh"]]);
  link.handleMessage({ id: sent[1].id, answer: {} });
  wait(SLOW_MS);
  assert.deepEqual([await asked, link.status, names()], [{}, "up", ["move", "refresh"]]);
});

test("an answer that passes over an earlier request has the state sent again", (t) => {
  const { link, sent, names } = linked(t);
  link.ask({ do: "undo" });
  link.ask({ do: "deal" });
  link.handleMessage({ id: sent[1].id });
  assert.deepEqual(names(), ["undo", "deal", "refresh"]);
});

test("a busy kernel is never called silent", (t) => {
  const { link, wait, names } = linked(t, true);
  link.ask({ do: "hint" });
  wait(TIMEOUT_MS);
  assert.equal(link.status, "busy");
  wait(3 * SLOW_MS);
  assert.deepEqual([link.status, names()], ["slow", ["hint"]]);
});

test("an idle page sends nothing", (t) => {
  const { link, sent, wait, names } = linked(t);
  link.ask({ do: "deal" });
  link.handleMessage({ id: sent[0].id });
  wait(10 * SLOW_MS);
  assert.deepEqual([link.status, names()], ["up", ["deal"]]);
});

test("a long job is prompted a step at a time, and a lost link stays lost", (t) => {
  const { link, sent, names } = linked(t);
  link.ask({ do: "review" });
  link.handleMessage({ id: sent[0].id, more: true });
  link.handleMessage({ id: sent[1].id, more: false });
  link.down(true);
  link.alive();
  assert.deepEqual([link.status, names()], ["lost", ["review", "work"]]);
});
