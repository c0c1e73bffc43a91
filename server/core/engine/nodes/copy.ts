import type { GraphNode } from "../../definition/graph";
import type { Json } from "../../definition/primitives";
import { copyTo } from "../people/copies";
import { activeAmong, askForPeople, customRulesOf, findPeople } from "../people/find";
import type { Run } from "../run";
import type { Token } from "../state";
import { leave } from "../tokens";
import type { Behaviour } from "./behaviour";

export const copy: Behaviour<"copy"> = {
  enter(run, token, node, kept) {
    if (kept) leave(run, token, node);
    else if (customRulesOf(node.to).length > 0) token.waits = "answer";
    else deliver(run, token, node);
  },
  question: (token, node) => askForPeople(token, node.to),
  answer: deliver,
};

function deliver(run: Run, token: Token, node: GraphNode<"copy">, answers?: Json): void {
  const { people, why } = findPeople(run, token, node.to, answers);
  const users = activeAmong(run, people, why);
  copyTo(run.state, node.id, users);
  if (users.length > 0) run.events.push({ type: "RequestCopied", node: node.id, users, why });
  else run.events.push({ type: "StepSkipped", node: node.id, why });
  leave(run, token, node);
}
