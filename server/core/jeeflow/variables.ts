import type { Context } from "./context";
import { nearestBefore, type Shape } from "./drawing";
import { say } from "./sentences";

const starterFacts = new Map([
  ["u_userId", "starter.username"],
  ["u_realName", "starter.name"],
  ["u_deptId", "starter.department"],
  ["u_deptName", "starter.department"],
  ["u_postId", "starter.posts[0]"],
  ["u_postName", "starter.posts[0]"],
]);

/** Variables that jeeflow's engine sets and Assent's does not. A condition on one would always give the same answer. */
export function isUnknownToConditions(variable: string): boolean {
  const names =
    /^(u_(?!(userId|realName|deptName|postName)$).+|(csv_.+_)?nrOf\w+Instances|nrOfInstances.*|loopCounter.*|operator|autoGenTitle|isFirstTaskNode|BUSINESS_NO|t?f_(nextNodeOperator|ccActors)|tf_approvalComment)$/;
  return names.test(variable);
}

export function isVariable(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text);
}

export function resultVariableOf({ properties }: Shape): string {
  return properties.text("val") ?? "custom_return_val";
}

export function stepOf({ id }: Shape): string {
  return `steps[${JSON.stringify(id)}]`;
}

/** Where Assent keeps a variable that jeeflow's engine sets. Any other variable is a form value. */
export function engineValueOf(variable: string, at: Shape, { differences }: Context): string | undefined {
  const fact = starterFacts.get(variable);
  if (fact !== undefined) {
    differences.add(say.starterFact(variable, fact), at.id);
    return fact;
  }
  const results = nearestBefore(at, (shape) => shape.kind === "custom" && resultVariableOf(shape) === variable);
  if (results.length > 1) return `(${results.map(stepOf).join(" ?? ")})`;
  return results[0] && stepOf(results[0]);
}
