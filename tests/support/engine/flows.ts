import { parseFlow } from "../../../server/core/definition/checks";
import type { Flow, FlowInput } from "../../../server/core/definition/flow";

type NodeInput = FlowInput["nodes"][number];
type Without<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;
export type Step = Without<NodeInput, "id">;
type Settings<Type extends NodeInput["type"]> = Partial<Omit<Extract<NodeInput, { type: Type }>, "id" | "type">>;

export const fork: Step = { type: "fork" };
export const join: Step = { type: "join" };
export const decision: Step = { type: "decision" };

/** An approval by the people named, as in `by("bob cy", { mode: "all" })`. */
export function by(users: string, settings: Settings<"approval"> = {}): Step {
  return { type: "approval", approvers: [{ type: "users", users: users.split(" ") }], ...settings };
}

export function approval(settings: Settings<"approval">): Step {
  return { type: "approval", ...settings };
}

export function command(input: Record<string, string> = {}, settings: Settings<"command"> = {}): Step {
  const undo = settings.pivot ? undefined : { connection: "erp", path: "/undo" };
  return { type: "command", call: { connection: "erp", path: "/do", input }, undo, ...settings };
}

export function query(input: Record<string, string> = {}): Step {
  return { type: "query", call: { connection: "erp", path: "/read", input } };
}

const form: FlowInput["form"] = [
  { key: "amount", type: "money", currency: "USD", label: "Amount" },
  { key: "note", type: "text", label: "Note" },
];

/**
 * A flow drawn as chains, one to a line: `start > check > end`. A condition goes in brackets before
 * its target, as in `size > [form.amount > 100] boss`. With no chains, the steps run in order.
 */
export function flow(steps: Record<string, Step>, chains?: string, rest: Partial<FlowInput> = {}): Flow {
  const edges = (chains ?? ["start", ...Object.keys(steps).filter((id) => id !== "start"), "end"].join(" > "))
    .split("\n")
    .flatMap((line) => {
      const stops = [...line.matchAll(/(?:\[(.*?)\] )?(\w+)/g)];
      return stops.slice(1).map(([, when, to], place) => ({ from: stops[place]?.[2], to, when }));
    });
  const nodes = Object.entries({ start: { type: "start" }, end: { type: "end" }, ...steps });
  return parseFlow({
    format: 1,
    name: "test",
    title: "Test",
    form,
    nodes: nodes.map(([id, step]) => ({ id, ...step })),
    edges: edges.map(({ when, ...edge }) => (when ? { ...edge, when } : edge)),
    ...rest,
  });
}
