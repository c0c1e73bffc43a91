import { ruleProblem } from "../../definition/checking/form-rules";
import type { Problem } from "../../definition/checking/problem";
import { formRulesIn } from "../../definition/form-rule";
import type { Graph, GraphNode } from "../../definition/graph";
import { reaches } from "../../definition/topology";
import { titleOf } from "../run";
import { affectsRule, declaredFor, seesRule } from "./rules";

/** For publishing: where hidden fields would let a request get past one of its rules unchecked. */
export function ruleGaps(graph: Graph): Problem[] {
  const steps = [...graph.nodes.values()].filter((node) => node === graph.start || node.type === "approval");
  return [...formRulesIn(graph).values()].flat().flatMap((rule) => {
    const concerned = steps.filter(
      (node) => declaredFor(graph, node).includes(rule) && (node === graph.start || affectsRule(graph, node, rule)),
    );
    const checking = concerned.filter((node) => seesRule(graph, node, rule));
    if (checking.length === 0) {
      return ruleProblem(
        "error",
        rule.message,
        "would never be checked. It needs a step that can edit one of its fields, and hides none of them",
        "永远不会被检查：需要有一个步骤能编辑其中的字段，且不隐藏其中任何字段",
      );
    }
    const isCheckedAfter = ({ id }: GraphNode): boolean =>
      checking.some((later) => reaches(graph, id, later.id, { forwardOnly: true }));
    return concerned
      .filter((node) => !checking.includes(node) && !isCheckedAfter(node))
      .map((node) => {
        const step = titleOf(node);
        const problem = ruleProblem(
          "warning",
          rule.message,
          `can be broken at "${step}", which does not check it because it hides one of its fields`,
          `可能在“${step}”被违反：该步骤隐藏了其中的字段，因此不检查此规则`,
        );
        return { ...problem, node: node.id };
      });
  });
}
