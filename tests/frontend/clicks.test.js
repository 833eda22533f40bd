import assert from "node:assert/strict";
import { test } from "node:test";
import { spreadMarks } from "../../hatred_nb/frontend/replay/curve.js";
import { rewritten } from "../../hatred_nb/frontend/site/address.js";
import { actionForClick, actionForDrag } from "../../hatred_nb/frontend/table/clicks.js";

const OFFERS = {
  "pile:0": { click: "pile to 1", targets: { "centre:1": [{ move: "pile to 1" }] } },
  "hand:0:9": {
    click: null,
    targets: { "side:0:1": [{ move: "9 to side 1", question: "Sure?" }], "side:0:2": [{ move: "9 to side 2" }] },
  },
};

test("a click plays, selects, puts down or asks why not", () => {
  const clicks = [
    [null, "pile:0"],
    [null, "hand:0:9"],
    ["hand:0:9", undefined],
    ["hand:0:9", "side:0:2"],
    ["hand:0:9", "centre:1"],
  ];
  assert.deepEqual(
    clicks.map(([selected, zone]) => actionForClick(OFFERS, selected, zone)),
    [
      { kind: "move", move: "pile to 1" },
      { kind: "select", zone: "hand:0:9" },
      { kind: "select", zone: null },
      { kind: "move", move: "9 to side 2" },
      { kind: "explain", zone: "hand:0:9", onto: "centre:1" },
    ],
  );
});

test("a click that may have been meant for a side pile's top asks first, and a drag does not", () => {
  const kinds = [false, true].map((wasDragged) => actionForDrag(OFFERS, "hand:0:9", "side:0:1", wasDragged).kind);
  assert.deepEqual(kinds, ["confirm", "move"]);
});

test("the address keeps what is not ours, and what is still true, as it was typed", () => {
  const wanted = { rules: "quick,jokers=2", deal: null, page: "rules" };
  assert.equal(
    rewritten("?token=a%2Bb&Rules=quick%2Cjokers=2&DEAL=7&deal=8", wanted),
    "?token=a%2Bb&Rules=quick%2Cjokers=2&page=rules",
  );
  assert.deepEqual(
    [rewritten("", wanted), rewritten("?deal=7", { deal: null })],
    ["?rules=quick,jokers=2&page=rules", ""],
  );
});

test("a mark on the curve makes way for another", () => {
  const place = { left: 0.5, bottom: 0.5 };
  assert.deepEqual(spreadMarks([place, place], 0.1, 0.25), [place, { left: 0.5, bottom: 0.25 }]);
});
