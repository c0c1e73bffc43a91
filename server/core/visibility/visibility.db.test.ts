import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people } from "../../../tests/support/office";

const assent = await testAssent({
  people: [...people, { username: "marker-person", name: "Marker", manager: "bob" }],
  config: {
    handlers: { echo: ({ request }) => request.form },
    approverRules: { echo: ({ request }) => [request.form.secret, "bob"] },
  },
});
const { start, decide } = officeOf(assent);

// All that comes of a hidden field says "marker", or the year 2099.
const form = [
  { key: "secret", label: "Marker text", type: "text" },
  { key: "who", label: "Marker person", type: "person" },
  { key: "day", label: "Marker day", type: "date" },
  { key: "derived", label: "Marker derived", type: "computed", value: "form.secret" },
  { key: "open", label: "Open", type: "text", showWhen: "form.secret != 'marker-never'" },
];
const fields = { secret: "hidden", who: "hidden", day: "hidden" };
const only = (username) => [{ type: "users", users: [username] }];
const nodes = [
  { id: "start", type: "start" },
  { id: "edit", type: "approval", approvers: [{ type: "manager", of: { field: "who" } }], fields: { secret: "edit" } },
  { id: "ruled", type: "approval", approvers: [{ type: "custom", name: "echo" }] },
  { id: "work", type: "custom", handler: "echo", input: { text: "form.secret" } },
  { id: "byField", type: "decision" },
  { id: "byStep", type: "decision" },
  { id: "tell", type: "copy", to: only("dan"), fields },
  { id: "look", type: "approval", approvers: only("cat"), fields, deadline: { due: { field: "day" } } },
  { id: "wait", type: "timer", until: { field: "day" } },
  { id: "end", type: "end" },
];
const conditions = { byField: "form.secret != 'marker-x'", byStep: "steps.work.secret != 'marker-y'" };
const edges = [
  ...nodes.slice(1).map(({ id: to }, index) => {
    const { id: from } = nodes[index];
    return conditions[from] ? { from, to, when: conditions[from], label: "Marker label" } : { from, to };
  }),
  ...Object.keys(conditions).map((from) => ({ from, to: "end" })),
];
const content = { format: 1, name: "pay", title: "Pay", owners: { users: ["olga"] }, due: { field: "day" } };
await assent.as("admin").processDefine.deploy({ content: { ...content, form, nodes, edges } });

const started = await start("pay", { secret: "marker-1", who: "marker-person", day: "2099-05-05", open: "plain" });
const waiting = await decide("bob", await decide("bob", started, { form: { secret: "marker-2" } }));
const { id } = waiting;

async function allThatIsToldTo(username) {
  const { processInstance, processTask, incident, serviceCall } = assent.as(username);
  const replies = await Promise.all([
    processInstance.detail({ id }),
    processInstance.detail({ id, locale: "zh-CN" }),
    processInstance.page(),
    processInstance.all(),
    processInstance.ccList(),
    processTask.todoList(),
    processTask.doneList(),
    incident.list(),
    serviceCall.trace({ id }),
    processInstance.comment({ id, comment: "Seen" }),
  ]);
  return JSON.stringify(replies);
}

const marker = /marker|2099-|, 2099|2099年/i;

const readers = ["cat", "dan", "olga"];
const whileOpen = await Promise.all(readers.map(allThatIsToldTo));
const reply = await decide("cat", waiting);

test("nothing that comes of a hidden field reaches an approver, a copied person or an owner", async () => {
  const afterwards = await Promise.all(readers.map(allThatIsToldTo));

  for (const told of [...whileOpen, ...afterwards]) {
    expect(told).toContain("plain");
    expect(told).not.toMatch(marker);
  }
  expect(JSON.stringify(reply)).not.toMatch(marker);
});

test("whoever may read the field is told all of it", async () => {
  const told = await allThatIsToldTo("ann");

  for (const part of [
    "marker-1",
    "marker-2",
    "manager of Marker",
    "marker-x",
    "marker-y",
    "Marker label",
    "marker-never",
    ", 2099",
  ]) {
    expect(told).toContain(part);
  }
});

test("a decision shows what its maker could see, even to a reader who sees more", async () => {
  const { timeline } = await assent.as("admin").processInstance.detail({ id });

  expect(timeline.findLast(({ type }) => type === "TaskAgreed")).toMatchObject({ actor: { username: "cat" } });
  expect(timeline.findLast(({ type }) => type === "TaskAgreed").seen).toEqual({ open: "plain" });
});
