import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { idleJoins, unjoinedMerges } from "./parallel";

test("finds the join that follows a mere decision, and not the one that follows a fork", () => {
  const flow = sketch("start > fork > decision > a > join > join2 > end; decision > join; fork > b > join2");
  expect(idleJoins(flow)).toEqual(["join"]);
});

test("finds where branches first meet with no join", () => {
  const flow = sketch("start > fork > a > c > d > end; fork > b > c; fork > e > end");
  expect(unjoinedMerges(flow)).toEqual([{ fork: "fork", node: "c" }]);
});
