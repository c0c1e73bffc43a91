import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { departments, people } from "../../../../tests/support/engine/company";
import { Dice } from "../../../../tests/support/engine/dice";
import { randomForm } from "../../../../tests/support/engine/random-command";
import { randomFlows } from "../../../../tests/support/engine/random-flow";
import { graphOf, monday } from "../../../../tests/support/engine/scenario";
import { findRows, testTables } from "../../../../tests/support/engine/tables";
import { directoryOf } from "../../../core/engine";
import { tablesFor } from "../../../core/engine/table-rights";
import { OutcomeCache } from "./outcome-cache";
import { Player } from "./player";

const starters = people().slice(0, 13);
const directory = { ...directoryOf({ people: people(), departments }), tables: testTables() };

/** Branches that run side by side may finish in either order. */
const inAnyOrder = ({ path, notes }) =>
  [path.passed, path.current, path.edges, notes].map((list) =>
    [...new Set(list.map((item) => JSON.stringify(item)))].sort(),
  );

test("what is remembered equals what the engine gives for that very starter and form, in random flows", () => {
  let remembered = 0;
  const property = fc.property(Dice.arbitrary(400), Dice.arbitrary(100), (flowRolls, rolls) => {
    const { flow, subflows } = randomFlows(new Dice(flowRolls));
    const graph = graphOf(flow, subflows);
    const world = { now: monday, directory, tables: tablesFor(graph, directory, findRows) };
    const [outcomes, afresh] = [new OutcomeCache(new Player(graph, world)), new Player(graph, world)];
    const plays = vi.spyOn(outcomes.player, "play");
    const dice = new Dice(rolls);
    const ordinary = randomForm(dice);

    for (const form of [ordinary, ...[5, 500, 50_000].map((amount) => ({ ...ordinary, amount })), randomForm(dice)]) {
      for (const starter of starters) {
        const outcome = outcomes.outcomeOf(starter, outcomes.caseOf(starter.username, form));
        expect(inAnyOrder(outcome)).toEqual(inAnyOrder(afresh.play(starter.username, form)));
        remembered++;
      }
    }
    remembered -= plays.mock.calls.length;
  });
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
  expect(remembered).toBeGreaterThan(1_000);
});
