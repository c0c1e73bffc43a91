import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import type { Flow } from "../../core/definition/flow";
import { JeeflowGraph } from "./jeeflow-graph";
import { wholePicture } from "./picture";

interface Picture {
  nodes: { id: string; type: string; x: number; y: number; text?: { value: string } }[];
  edges: { sourceNodeId: string; targetNodeId: string; text: { value: string } }[];
}

const pictureOf = (flow: Flow) => wholePicture(flow, null) as Picture;

/** What each node leads to. A signpost goes by its caption. */
function arrowsOf(flow: Flow) {
  const { nodes, edges } = pictureOf(flow);
  const names = new Map(nodes.map(({ id, text }) => [id, id.startsWith("/") ? (text?.value ?? id) : id]));
  const next = (id: string) => edges.flatMap((edge) => (edge.sourceNodeId === id ? names.get(edge.targetNodeId) : []));
  return Object.fromEntries(nodes.map(({ id }) => [names.get(id), next(id).join(", ")]));
}

test("branches that nest are drawn edge for edge", () => {
  const flow = sketch("start > decision > fork > a > join > c > end; fork > b > join; decision > c");
  const drawn = pictureOf(flow).edges.map((edge) => [edge.sourceNodeId, edge.targetNodeId]);
  expect(drawn).toEqual([["/start", "start"], ...flow.edges.map(({ from, to }) => [from, to])]);
});

test("a loop is a signpost to the step that it goes back to", () => {
  const loop = sketch("start > r > decision1 > a > decision2 > r; decision1 > b > decision2 > z > end");
  expect(arrowsOf(loop)).toMatchObject({ decision1: "a, b", decision2: "↩ r, z", "↩ r": "end", z: "end" });
});

test("a loop into another branch leaves that branch's blocks as they are", () => {
  const paths = "start > decision1 > decision2 > a > c > decision3 > end; decision2 > b > c; decision1 > decision3 > a";
  expect(arrowsOf(sketch(paths))).toMatchObject({ decision1: "decision2, decision3", decision3: "end, ↩ a", a: "c" });
});

test("a fork gets an empty branch if another fork's join is nearer than its own", () => {
  const inner = "fork1 > fork2 > x > join2 > join1; fork2 > y > join2";
  expect(arrowsOf(sketch(`start > fork1 > a > join1 > end; ${inner}`)).fork1).toBe("a, fork2");
  expect(arrowsOf(sketch(`start > fork1 > a > b > c > join1 > end; ${inner}`)).fork1).toBe("a, fork2, join1");
});

test("a branch that passes the place where the others meet is a signpost to its step", () => {
  const skip = sketch("start > decision > a > b > c > end; decision > b; decision > c");
  expect(arrowsOf(skip)).toMatchObject({ decision: "a, b, → c", a: "b", "→ c": "b", b: "c" });
});

test("a branch that stops early stays inside its decision, and only the last end is drawn as one", () => {
  const early = (end: string) =>
    sketch(`start > decision1 > decision2 > ${end}; decision2 > x > c; decision1 > y > c > end`);
  expect(arrowsOf(early("end"))).toMatchObject({ decision2: "→ End, x", "→ End": "c" });
  expect(arrowsOf(early("end2"))).toMatchObject({ decision2: "end2, x", end2: "c" });
  for (const { nodes } of [pictureOf(early("end")), pictureOf(early("end2"))]) {
    expect(nodes.filter(({ type }) => type === "snaker:end")).toMatchObject([{ id: "end" }]);
  }
});

test("a draft with loose ends is still drawn", () => {
  const draft = sketch("start > a > a; b > start");
  draft.edges.push({ from: "start", to: "gone" });
  expect(arrowsOf(draft)).toMatchObject({ a: "↩ a", "↩ a": "", b: "start" });
});

test("a branch is captioned by its label, or else by its condition", () => {
  const captions = (edges: Flow["edges"]) =>
    pictureOf({ ...sketch("start > decision > a > b > end"), edges }).edges.flatMap(({ text }) => text.value || []);
  const edges = [
    { from: "start", to: "decision" },
    { from: "decision", to: "a", when: "form.days > 9", label: "Long" },
    { from: "decision", to: "b", when: "form.days > 2" },
    { from: "decision", to: "end" },
  ];
  expect(captions(edges)).toEqual(["Long", "form.days > 2", "Otherwise"]);
  expect(captions(edges.map(({ from, to }) => ({ from, to })))).toEqual([]);
});

test("an untitled start is named for its kind, and a countersign is marked as the designer marks it", () => {
  expect(pictureOf(sketch("start > a > end", { a: { mode: "inTurn" } })).nodes.slice(1, 3)).toMatchObject([
    { text: { value: "Start" }, properties: { performType: "ANY" } },
    { text: { value: "a" }, properties: { performType: "ALL", countersignType: "SEQUENTIAL" } },
  ]);
});

test("a signpost and its edge are highlighted once the request has gone that way", () => {
  const sheet = new JeeflowGraph(pictureOf(sketch("start > decision > a > b > c > end; decision > b; decision > c")));
  const along = (to: string) =>
    sheet.highlight({ passed: ["start", "decision"], current: [to], edges: [{ from: "decision", to }] });

  expect(along("c").historyNodeNames).toEqual(["/start", "start", "decision", expect.stringContaining("signpost")]);
  expect(along("c").historyEdgeNames).toHaveLength(2);
  expect(along("a").historyNodeNames).toEqual(["/start", "start", "decision"]);
});

test("each node has a place of its own, to the right of the nodes that lead to it", () => {
  const { nodes, edges } = pictureOf(sketch("start > decision > a > b > c > end; decision > b; decision > c; c > a"));
  const x = new Map(nodes.map((node) => [node.id, node.x]));

  expect(new Set(nodes.map((node) => `${node.x} ${node.y}`)).size).toBe(nodes.length);
  expect(edges.filter((edge) => x.get(edge.sourceNodeId) >= x.get(edge.targetNodeId))).toEqual([]);
});
