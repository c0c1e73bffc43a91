import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { Dice } from "../../../tools/demo/dice";
import { forms } from "../../../tools/demo/forms";
import { checkFlow, parseFlow } from "../definition/checks";
import { link } from "../definition/link";
import { directoryOf, execute, openTasks, start } from "../engine";
import { templates } from ".";

const roles = ["people", "payroll", "finance", "cfo", "legal", "security", "it", "board"];
const person = (username, facts) => ({
  ...{
    username,
    name: username,
    active: true,
    access: "member",
    departments: ["Web"],
    roles: [],
    posts: [],
    standIns: [],
  },
  ...facts,
});
const directory = directoryOf({
  people: [
    person("ann", { manager: "lee" }),
    person("lee"),
    ...roles.map((name) => person(name, { roles: [{ name, serves: [] }] })),
  ],
  departments: [{ name: "Web", heads: ["lee"], supervisors: [] }],
});
const today = DateTime.fromISO("2026-03-12");
const world = { now: today.toMillis(), directory };

function runToEnd(graph, form) {
  let { state } = start(graph, { actor: "ann", form }, world);
  while (state.status === "running") {
    const [task] = openTasks(state);
    const command = task
      ? { type: "Agree", task: task.id, actor: task.actors[0] }
      : { type: "SettleCall", call: state.calls.at(-1).id, result: { outcome: "applied", output: { id: 1 } } };
    ({ state } = execute(graph, state, command, world));
  }
  return state;
}

test.each(templates.flatMap(({ id, flows }) => Object.entries(flows).map((each) => [id, ...each])))(
  "%s in %s has no problem, and runs to its end through every step",
  (id, _, content) => {
    const flow = parseFlow(content);
    expect(checkFlow(flow)).toEqual([]);

    const [graph, dice] = [link(flow), new Dice()];
    const ended = Array.from({ length: 15 }, () => runToEnd(graph, forms[id](dice, today)));

    expect(new Set(ended.map(({ status }) => status))).toEqual(new Set(["completed"]));
    expect(new Set(ended.flatMap(({ trail }) => trail.map(({ node }) => node)))).toEqual(new Set(graph.nodes.keys()));
  },
);
