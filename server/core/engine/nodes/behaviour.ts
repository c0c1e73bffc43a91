import type { GraphNode } from "../../definition/graph";
import type { NodeType } from "../../definition/node";
import type { Json } from "../../definition/primitives";
import type { Question } from "../command";
import type { Run, View } from "../run";
import type { Token, Visit } from "../state";

/** What a kind of node does. `enter` must make the token leave, stall it, or set what it `waits` for. */
export interface Behaviour<Type extends NodeType = NodeType> {
  /** `kept` is the visit that an edit set aside, when the request is passing this node again. */
  enter(run: Run, token: Token, node: GraphNode<Type>, kept?: Visit): void;
  /** Called after every command while the token waits. */
  proceed?(run: Run, token: Token, node: GraphNode<Type>): void;
  /** Whether the visit would have gone otherwise with the form as it is now. */
  isOutdated?(view: View, visit: Visit, node: GraphNode<Type>): boolean;
  /** The question for an extension, such as a handler, while the token waits for its answer. */
  question?(token: Token, node: GraphNode<Type>): Question;
  /** Takes the extension's answer to `question`, within the same transaction. */
  answer?(run: Run, token: Token, node: GraphNode<Type>, value: Json): void;
}
