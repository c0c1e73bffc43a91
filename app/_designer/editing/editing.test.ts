import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFlow } from "../../../server/core/definition/checks";
import { Dice } from "../../../tests/support/engine/dice";
import { sketch } from "../../../tests/support/sketch";
import { splits } from "./blocks";
import { blankFlow, readDraft } from "./draft";
import { historyOf, recorded, redone, undone } from "./history";
import { addBranch, connect, insert, mayEndAt, spotAfter } from "./insert";
import { copyOf, newPiece } from "./pieces";
import { removeEdge, removeNode } from "./remove";
import { renamed } from "./rename";

const lines = ({ edges }) => edges.map(({ from, to }) => `${from}>${to}`).sort();
const edge = (flow, from, to) => flow.edges.find((each) => each.from === from && each.to === to);
const expectShape = (flow, paths) => expect(lines(flow)).toEqual(lines(sketch(paths)));

test("a step put on a branch leaves the condition where the branch begins", () => {
  const flow = sketch("start > decision > a > end; decision > end");
  const inserted = insert(flow, [edge(flow, "decision", "a")], newPiece("copy")).flow;
  expectShape(inserted, "start > decision > copy > a > end; decision > end");
  expect([edge(inserted, "decision", "copy").when, edge(inserted, "copy", "a").when]).toEqual(["true", undefined]);
});

test("a step after an inner decision stays within the outer branch", () => {
  const flow = sketch("start > decision1 > decision2 > a > end; decision2 > b > end; decision1 > end");
  expectShape(
    insert(flow, spotAfter(flow, "decision2"), newPiece("copy")).flow,
    "start > decision1 > decision2 > a > copy > end; decision2 > b > copy; decision1 > end",
  );
});

test.each([
  ["a", "start > a > b > end", "start > b > end"],
  ["decision", "start > decision > a > c > end; decision > b > c", "start > c > end"],
  ["fork", "start > fork > a > join > c > end; fork > b > join", "start > c > end"],
  ["decision", "start > a > decision > end; decision > a", "start > a > end"],
  ["decision", "start > decision > a > end1; decision > b > end2", "start > b > end2"],
  ["end1", "start > decision > end1; decision > b > end2", "start > decision > end2; decision > b > end2"],
  ["join", "start > fork > a > join > end; fork > b > join", "start > fork > a > join > end; fork > b > join"],
  ["end", "start > end", "start > end"],
])("removing %s from %s leaves %s", (id, before, after) => {
  expectShape(removeNode(sketch(before), id), after);
});

test("removing one of two parallel branches takes the fork and the join too", () => {
  const flow = sketch("start > fork > a > join > end; fork > b > c > join");
  expectShape(removeEdge(flow, edge(flow, "fork", "b")), "start > a > end");
});

test("a second edge out of a step gets a decision, with the old way as its default", () => {
  const { flow, id } = connect(sketch("start > a > b > end"), "b", "a");
  expectShape(flow, "start > a > b > decision > end; decision > a");
  expect(flow.edges.filter(({ from }) => from === id).map(({ to }) => to)).toEqual(["a", "end"]);
});

test("a pasted block reads its own steps, and the original is unchanged", () => {
  const input = { own: "steps.query.id", outer: "steps.a.approved" };
  const flow = sketch("start > a > decision > query > command > end; decision > end", {
    command: { call: { executor: "pay", input } },
  });
  const pasted = insert(flow, [edge(flow, "a", "decision")], copyOf(flow, "decision")).flow;
  const inputs = pasted.nodes.filter(({ type }) => type === "command").map(({ call }) => call.input);
  expect(inputs).toEqual([{ ...input, own: "steps.query2.id" }, input]);
});

test.each([
  ["steps.a.x + steps.ab.x", 'steps["new-a"].x + steps.ab.x'],
  ["steps['a/review'].approved", 'steps["new-a/review"].approved'],
  ['form.steps.a == "steps.a"', 'form.steps.a == "steps.a"'],
  ['steps.a == "unclosed', 'steps.a == "unclosed'],
])("renaming a step turns %s into %s", (when, expected) => {
  const { edges } = renamed({ nodes: [], edges: [{ from: "a", to: "b", when }] }, new Map([["a", "new-a"]]));
  expect(edges).toEqual([{ from: "new-a", to: "b", when: expected }]);
});

test("changes in one run are undone together, and a change after an undo forgets the redo", () => {
  const typed = ["a", "ab"].reduce((history, text) => recorded(history, text, "box"), historyOf(""));
  expect(undone(typed).present).toBe("");
  expect(redone(undone(typed)).present).toBe("ab");
  expect(redone(recorded(undone(typed), "c", "box"))).toMatchObject({ past: [""], present: "c" });
});

test("a half-filled draft reopens as it was, and anything of another shape does not", () => {
  const blank = blankFlow("", "");
  const { flow } = insert(blank, blank.edges, newPiece("command"));
  expect(readDraft(JSON.parse(JSON.stringify(flow)))).toEqual(flow);
  expect([null, "text", { ...flow, nodes: [{ id: "a" }] }].map(readDraft)).toEqual([undefined, undefined, undefined]);
});

const types = ["approval", "decision", "decision", "fork", "fork", "copy", "timer", "query", "command"];

function anySpot(flow, dice) {
  const after = spotAfter(flow, dice.pick(flow.nodes).id);
  return dice.oneIn(2) && after.length > 0 ? after : [dice.pick(flow.edges)];
}

const guidedEdits = [
  (flow, dice) => insert(flow, anySpot(flow, dice), newPiece(dice.pick(types))).flow,
  (flow, dice) => insert(flow, anySpot(flow, dice), newPiece(dice.pick(types))).flow,
  (flow, dice) => removeNode(flow, dice.pick(flow.nodes).id),
  (flow, dice) => removeEdge(flow, dice.pick(flow.edges)),
  (flow, dice) => {
    const { id, type } = dice.pick(flow.nodes);
    return splits(type) ? addBranch(flow, id) : flow;
  },
  (flow, dice) => {
    const piece = copyOf(flow, dice.pick(flow.nodes).id);
    return piece ? insert(flow, anySpot(flow, dice), piece).flow : flow;
  },
];

const freeEdits = [
  ...guidedEdits,
  (flow, dice) => connect(flow, dice.pick(flow.edges).from, dice.pick(flow.nodes).id).flow,
  (flow, dice) => {
    const spot = anySpot(flow, dice);
    return mayEndAt(flow, spot) ? insert(flow, spot, newPiece("end")).flow : flow;
  },
];

/** What only the person can mend, by filling in a setting. */
const unfilled = ["severalDefaults", "noUndo"];
/** A line drawn by hand can also make these, which the problem list then shows. */
const tangles = ["busyLoop", "idleJoin", "unjoinedBranches", "joinsDeadlock"];

test.each([
  ["without drawing lines", guidedEdits, unfilled],
  ["with lines drawn anywhere", freeEdits, [...unfilled, ...tangles]],
])("random edits %s keep a flow well formed, and can all be undone", (_, edits, allowed) => {
  const property = fc.property(Dice.arbitrary(200), (rolls) => {
    const dice = new Dice(rolls);
    let history = historyOf(blankFlow("random", "Random"));
    const states = [structuredClone(history.present)];
    for (let count = 0; count < 30; count++) {
      const flow = dice.pick(edits)(history.present, dice);
      expect(checkFlow(flow).filter(({ code }) => ![...allowed, "noSteps"].includes(code))).toEqual([]);
      if (flow !== history.present) states.push(structuredClone(flow));
      history = recorded(history, flow);
    }
    for (const state of states.reverse()) {
      expect(history.present).toEqual(state);
      history = undone(history);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 80, endOnFailure: true });
});
