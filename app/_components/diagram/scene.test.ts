import { expect, test } from "vitest";
import { sceneOf } from "./scene";

const types = {
  start: "start",
  legal: "subprocess",
  "legal/start": "start",
  "legal/review": "approval",
  "legal/end": "end",
  "legal/": "join",
  end: "end",
};
const ids = Object.keys(types);
const edges = ids.slice(1).map((to, index) => ({ from: ids[index], to }));
const drawing = { nodes: ids.map((id) => ({ id, type: types[id] })), edges };
const atReview = { passed: ids.slice(0, 3), edges: edges.slice(0, 3) };
const progressOf = ({ nodes }) => Object.fromEntries(nodes.map(({ id, progress }) => [id, progress]));

test("a sub-process is drawn without its own start and end, and is current while a step inside it is", () => {
  const scene = sceneOf({ drawing, path: { ...atReview, current: ["legal/review"] } });

  expect(progressOf(scene)).toEqual({
    start: "passed",
    legal: "current",
    "legal/review": "current",
    "legal/": "ahead",
    end: "ahead",
  });
  expect(scene.edges).toEqual([
    { from: "start", to: "legal", taken: true },
    { from: "legal", to: "legal/review", taken: true },
    { from: "legal/review", to: "legal/", taken: false },
    { from: "legal/", to: "end", taken: false },
  ]);
});

test("a request that was cut short shows where it stopped", () => {
  const scene = sceneOf({ drawing, path: { ...atReview, current: [] }, cutShort: true });

  expect(progressOf(scene)).toMatchObject({ legal: "passed", "legal/review": "stopped", end: "ahead" });
});
