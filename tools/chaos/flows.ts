import placeOrder from "../../examples/shop/place-order.json";
import type { Flow } from "../../server/core/definition/flow";
import { sketch } from "../../tests/support/sketch";
import { withPurchase } from "./erp";

export const starters = Array.from({ length: 50 }, (_, n) => `starter${n}`);
const leads = ["lead0", "lead1", "lead2", "lead3", "lead4"];
const team = ["tia", "tom", "ty"];

export const people = [
  ...[...leads, ...team, "fay"].map((username) => ({ username, name: username })),
  ...starters.map((username, n) => ({ username, name: username, manager: leads[n % leads.length] })),
];

/** The team votes all at once, and Fay's decision races her step's one-second deadline. */
export const expense = sketch(
  "start > lead > team > finance > pause > end",
  {
    team: { approvers: [{ type: "users", users: team }], mode: "all" },
    finance: {
      approvers: [{ type: "users", users: ["fay"] }],
      deadline: { due: { after: "1s", clock: "elapsed" }, action: "pass" },
    },
    pause: { type: "timer", until: { after: "1s", clock: "elapsed" } },
  },
  {
    name: "expense",
    form: [{ key: "cost", type: "number", label: "Cost" }],
    draws: ["starter.username", "starter.manager"].map((account) => ({
      balance: "allowance",
      account,
      amount: "form.cost",
    })),
  },
);

/** Each expense draws on its starter's account and on their lead's. One starter's is soon used up. */
export const allowance = {
  name: "allowance",
  title: "Allowance",
  unit: "points",
  rule: { every: "year", amount: 'person.username == "starter1" ? 4 : 1000000' },
};

/** The shop's saga, behind an approval with these settings. */
function orderBehind(lead: object, saga = placeOrder): object {
  return {
    ...saga,
    name: "order",
    nodes: [...saga.nodes, { id: "lead", type: "approval", approvers: [{ type: "manager" }], ...lead }],
    edges: [
      { from: "start", to: "lead" },
      ...saga.edges.map(({ from, to }) => ({ from: from === "start" ? "lead" : from, to })),
    ],
  };
}

/** A paused process may send its call three seconds after its lease has ended, so "not found" counts only later. */
export const order = orderBehind({ interceptors: { before: ["promise"] } }, withPurchase(placeOrder, "8s"));
export const approvedOrder = orderBehind({});

/** Its versions differ in whether anyone has to approve. */
export function gate(paths: string): Flow {
  return sketch(paths, {}, { name: "gate" });
}
