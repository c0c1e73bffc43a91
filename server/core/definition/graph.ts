import type { Expression } from "./expression";
import type { Field } from "./field";
import type { Flow } from "./flow";
import type { FlowNode, NodeType } from "./node";
import type { Parts } from "./request-parts";
import type { FlowTable } from "./table-shape";

/**
 * A flow made ready to run, with its sub-processes inlined. The nodes of sub-process `legal` get ids such as
 * `legal/review`; `legal` leads to its start, and its ends lead to the join `legal/`, which has the edges that left
 * `legal`.
 */
export interface Graph {
  flow: Flow;
  start: GraphNode<"start">;
  nodes: ReadonlyMap<string, GraphNode>;
  /** The flow's fields, then those that only a sub-process declares, which are never required at the start. */
  fields: Field[];
  /** Absent if the flow reads no table. */
  tables?: readonly FlowTable[];
}

export type GraphNode<Type extends NodeType = NodeType> = Extract<FlowNode, { type: Type }> & {
  /** The flow that declares this node. */
  source: Flow;
  /** The sub-process node that this one runs in. */
  within?: GraphNode<"subprocess">;
  out: GraphEdge[];
  /** The compiled `input` of a service or custom step. Empty elsewhere. */
  inputs: Record<string, Expression>;
  /** Every expression whose value the step sends: its input, its address and its look-up, but not its undos. */
  sends: Expression[];
  service?: CompiledService;
};

/** The compiled expressions of a query or a command. */
export interface CompiledService {
  call: Parts<Expression>;
  lookUp?: Parts<Expression>;
  undos: Parts<Expression>[];
  writes?: Record<string, Expression>;
}

export interface GraphEdge {
  to: string;
  label?: string;
  when?: Expression;
  otherwise?: boolean;
}

/** The flow that each sub-process node runs, by the node's id in the graph. */
export type Subflows = ReadonlyMap<string, Flow>;
