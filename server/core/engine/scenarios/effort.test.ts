import { expect, test } from "vitest";
import { by, decision, flow, query } from "../../../../tests/support/engine/flows";
import { scenario } from "../../../../tests/support/engine/scenario";

const columns = [
  { key: "cost", label: "Cost", type: "number" },
  { key: "what", label: "What", type: "text" },
];
const form = [{ key: "lines", label: "Lines", type: "table", columns }];
const lines = Array(1_000).fill({ cost: 1, what: "x".repeat(500) });

/** A row of decisions, each of which asks the same of the table forty times. */
function costly(length, question) {
  const ids = Array.from({ length }, (_, n) => `check${n}`);
  const when = Array(40).fill(question).join(" && ");
  const chain = ["start", ids[0], ...[...ids.slice(1), "boss"].map((id) => `[${when}] ${id}`), "end"].join(" > ");
  return flow({ ...Object.fromEntries(ids.map((id) => [id, decision])), boss: by("bob") }, chain, { form });
}

test("conditions that add up a long table 800 times are all worked out", () => {
  expect(scenario(costly(20, "sum(form.lines.cost) > 0")).start("ann", { lines }).open()).toEqual(["boss:bob"]);
});

test("searching it as often stops at an incident, and takes no branch unchecked", () => {
  const request = scenario(costly(20, "form.lines.cost.includes(1)")).start("ann", { lines });

  expect(request.eventsOf("IncidentRaised")).toMatchObject([{ node: "check2", reason: "EXPRESSION_FAILED" }]);
  expect(request.eventsOf("BranchTaken")).toHaveLength(2);
});

test("so does an input that copies the table many times", () => {
  const input = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`copy${n}`, "form.lines"]));

  const request = scenario(flow({ send: query(input) }, undefined, { form })).start("ann", { lines });

  expect(request.eventsOf("IncidentRaised")).toMatchObject([{ node: "send", reason: "EXPRESSION_FAILED" }]);
});
