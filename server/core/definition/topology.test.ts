import fc from "fast-check";
import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { link } from "./link";
import { dominates, dominatorOf, mustPass, reaches } from "./topology";

const graph = link(sketch("start > a > decision > b > c > decision2 > end; decision > c; decision2 > a"));

test("reaches follows loops unless told not to", () => {
  expect(reaches(graph, "c", "b")).toBe(true);
  expect(reaches(graph, "c", "b", { forwardOnly: true })).toBe(false);
  expect(reaches(graph, "a", "end", { forwardOnly: true })).toBe(true);
  expect(reaches(graph, "end", "end")).toBe(true);
  expect(reaches(graph, "a", "start")).toBe(false);
});

test("an edge from after a join back into a branch closes a loop, whichever branch it is", () => {
  const looped = link(sketch("start > fork > a > join > decision > end; fork > b > join; decision > b"));
  expect(reaches(looped, "b", "join", { forwardOnly: true })).toBe(true);
  expect(reaches(looped, "join", "b", { forwardOnly: true })).toBe(false);
});

test("a path may begin or end at the node that it avoids, but not cross it", () => {
  expect(reaches(graph, "a", "end", { avoiding: "b" })).toBe(true);
  expect(reaches(graph, "a", "end", { avoiding: "c" })).toBe(false);
  expect(reaches(graph, "a", "c", { avoiding: "c" })).toBe(true);
  expect(reaches(graph, "c", "end", { avoiding: "c" })).toBe(true);
});

test("finds the nearest node that every path passes", () => {
  expect(["start", "b", "c", "end"].map((id) => dominatorOf(graph, id))).toEqual([
    undefined,
    "decision",
    "decision",
    "decision2",
  ]);
});

test("mustPass looks only at what comes after a node", () => {
  expect(["c", "end", "b", "a"].map((through) => mustPass(graph, "a", through))).toEqual([true, true, false, false]);
});

test("the end of a sub-process is not the end of the request", () => {
  const nested = link(sketch("start > subprocess > a > end"), new Map([["subprocess", sketch("start > end")]]));
  expect(mustPass(nested, "start", "a")).toBe(true);
});

test("a node dominates another exactly when avoiding it cuts the other off", () => {
  const ids = ["a", "b", "c", "d", "e", "f"];
  const edge = fc.tuple(fc.constantFrom("start", ...ids), fc.constantFrom(...ids)).map((ends) => ends.join(">"));
  fc.assert(
    fc.property(fc.array(edge, { minLength: 6, maxLength: 14 }), (edges) => {
      const random = link(sketch(["start > a", ...edges].join(";")));
      for (const later of ids.filter((id) => reaches(random, "start", id))) {
        for (const earlier of ids.filter((id) => id !== later)) {
          expect(dominates(random, earlier, later)).toBe(!reaches(random, "start", later, { avoiding: earlier }));
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
