import { expect, test } from "vitest";
import { draw, imported } from "../../../tests/support/jeeflow/draw";
import { checkFlow, parseFlow } from "../definition/checks";

test("repairs that would pass the limit on nodes are refused", () => {
  const splits = Array.from({ length: 600 }, (_, index) => [`t${index} t${index + 1}`, `t${index} end`]);

  expect(() => imported(draw(["start apply t0", ...splits.flat()]))).toThrow(/fork .* past 1000 nodes/);
});

test.each([
  {
    drawn: "several edges out of a task",
    paths: ["start apply a b end", "a c end2"],
    edges: ["apply a", "a a_fork", "a_fork b", "a_fork c", "b end", "c end2"],
    said: 'At "a": Several edges leave it',
  },
  {
    drawn: "branches that meet with no join, and a loop back to that node",
    paths: ["start apply fork a c decision end", "fork b c", "decision c if again"],
    edges: [
      ...["apply fork", "fork a", "fork b", "a c_join", "b c_join", "c_join c"],
      ...["c decision", "decision end", "decision c if form.again"],
    ],
    said: 'At "c": Parallel branches meet here',
  },
  {
    drawn: "a join with no fork node",
    paths: ["start apply a join end", "apply b join"],
    edges: ["apply apply_fork", "apply_fork a", "apply_fork b", "a join", "b join", "join end"],
    said: 'At "apply": Several edges leave it',
  },
  {
    drawn: "a join after a decision",
    paths: ["start apply decision a join end", "decision join if small"],
    edges: ["apply decision", "decision a", "decision join if form.small", "a join", "join end"],
    said: 'At "join": No parallel branches lead to this join',
  },
  {
    drawn: "a path that stops short",
    paths: ["start apply a"],
    edges: ["apply a", "a a_end"],
    said: 'At "a": No edge leaves it',
  },
  {
    drawn: "an edge drawn twice",
    paths: ["start apply a end", "a end"],
    edges: ["apply a", "a end"],
    said: 'At "a": A second edge to "end"',
  },
  {
    drawn: "nodes that nothing leads to",
    paths: ["start apply a end b", "stray a"],
    edges: ["apply a", "a end"],
    said: 'At "b", "stray": No path leads here',
  },
])("$drawn can be published, and the repair is told", ({ paths, edges, said }) => {
  const result = imported(draw(paths));

  expect(result.edges.toSorted()).toEqual(edges.toSorted());
  expect(result.said).toContain(said);
  expect(checkFlow(parseFlow(result.flow))).toEqual([]);
});
