import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { Dice } from "../../../tests/support/engine/dice";
import { randomFlows } from "../../../tests/support/engine/random-flow";
import { sketch } from "../../../tests/support/sketch";
import { asDraft } from "../draft/create";
import { readDraft } from "../editing/draft";
import { branchSize, outlineOf, planOf } from "./plan";
import { neighbourOf } from "./selection";

const folder = join(import.meta.dirname, "../../../../shared/flows");
const present = existsSync(folder);
if (!present) console.warn(`There are no sample flows in ${folder}, so opening them in the designer is skipped.`);

/** Everything is drawn, nothing covers anything else, and the arrow keys lead to every card. */
function expectLegible(flow) {
  const plan = planOf(outlineOf(flow));
  const labels = plan.lines.flatMap(({ isBranch, labelAt: { x, y } }) =>
    isBranch ? [{ ...branchSize, x: x - branchSize.width / 2, y: y - branchSize.height / 2 }] : [],
  );
  const boxes = [...plan.boxes, ...labels];
  const isApart = (a, b) =>
    a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;
  expect(boxes.flatMap((a, index) => boxes.slice(0, index).flatMap((b) => (isApart(a, b) ? [] : [[a, b]])))).toEqual(
    [],
  );
  expect(plan.lines.flatMap(({ index }) => index ?? [])).toEqual([...flow.edges.keys()]);
  expect(plan.lines.filter(({ path }) => path.includes("NaN"))).toEqual([]);

  const reached = new Set([neighbourOf(plan, undefined, "ArrowDown")]);
  for (const place of reached)
    for (const way of ["Up", "Down", "Left", "Right"]) reached.add(neighbourOf(plan, place, `Arrow${way}`));
  expect(flow.nodes.filter(({ id }) => !reached.has(id))).toEqual([]);
}

test("random flows are drawn legibly", () => {
  const property = fc.property(Dice.arbitrary(400), (rolls) => expectLegible(randomFlows(new Dice(rolls)).flow));
  fc.assert(property, { seed: 6, numRuns: 40, endOnFailure: true });
});

test("so are loops, a line from a step to itself, and a step that nothing leads to", () => {
  expectLegible(sketch("start > a > decision > b > end; decision > a; decision > start; b > b; lost > b"));
});

test("branches stand from left to right in the order in which they are tried, and meet at one place", () => {
  const { boxes } = planOf(outlineOf(sketch("start > decision > c > end; decision > a > end; decision > b > end")));
  const row = boxes.filter(({ type }) => type === "approval").sort((left, right) => left.x - right.x);
  expect(row.map(({ id }) => id)).toEqual(["c", "a", "b"]);
  expect(boxes.flatMap(({ decision }) => decision ?? [])).toEqual(["decision"]);
});

describe.skipIf(!present)("the sample flows", async () => {
  const files = present
    ? readdirSync(folder, { recursive: true }).filter((file) => /^\w+\/[^/]+\.json$/.test(file))
    : [];
  const admin = present && (await testAssent({})).as("admin");

  // Backwards, since a sub-process must be published before its parent.
  test.each(files.sort().reverse())("%s opens legibly, and is saved and published again without loss", async (file) => {
    const first = await admin.processDefine.deploy({ content: readFileSync(join(folder, file), "utf8") });
    const { content } = await admin.processDefine.detail({ id: first.id });
    const opened = readDraft(content);
    expectLegible(opened);

    const { id } = await admin.processDesign.save(asDraft(opened));
    expect(readDraft((await admin.processDesign.detail({ id })).content)).toEqual(content);
    const second = await admin.processDesign.deploy({ id });
    expect((await admin.processDefine.detail({ id: second.id })).content).toEqual(content);
  });
});
