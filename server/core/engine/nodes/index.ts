import type { GraphNode } from "../../definition/graph";
import type { NodeType } from "../../definition/node";
import { approval } from "./approval";
import type { Behaviour } from "./behaviour";
import { decision, fork } from "./branching";
import { copy } from "./copy";
import { custom } from "./custom";
import { end } from "./end";
import { join } from "./join";
import { service } from "./service";
import { start } from "./start";
import { subprocess } from "./subprocess";
import { timer } from "./timer";

const behaviours = {
  start,
  end,
  approval,
  decision,
  fork,
  join,
  copy,
  timer,
  subprocess,
  custom,
  query: service,
  command: service,
} satisfies Record<NodeType, unknown>;

export function behaviourOf(node: GraphNode): Behaviour {
  return behaviours[node.type] as Behaviour;
}
