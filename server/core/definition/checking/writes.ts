import { withDerived } from "../form";
import type { Graph } from "../graph";
import { reaches } from "../topology";
import { writesIn } from "../written-fields";
import { error, type Problems, warning, worded } from "./problem";

/**
 * Checks what steps write against what comes before them. A changed field makes the request repeat every step that
 * sent it, so a step that wrote its own input would call its service, and undo the call, without end.
 */
export function* checkWrites(graph: Graph): Problems {
  const follows = (earlier: string, later: string): boolean => reaches(graph, earlier, later, { forwardOnly: true });
  for (const { key, node: writer } of writesIn(graph)) {
    const place = { node: writer };
    const type = graph.fields.find((field) => field.key === key)?.type;
    if (type ? ["section", "computed", "attachments"].includes(type) : graph.flow.otherValues !== "keep") {
      yield worded(
        error(place, "badWrite", `writes "${key}", which is ${type ? `a ${type} field` : "not a field of the form"}`),
        `“${key}”不是可以写入的表单字段。`,
      );
      continue;
    }

    const changed = withDerived(graph.fields, (each) => each === key).add(key);
    const isChanged = (field: string): boolean => changed.has(field);
    for (const { id, sends, service, out } of graph.nodes.values()) {
      const isEarlier = follows(id, writer);
      // Two steps in parallel branches could also keep changing each other's input.
      const isRival = !follows(writer, id) && service?.writes !== undefined;
      if ((isEarlier || isRival) && sends.some(({ reads }) => reads.fields.some(isChanged))) {
        const sender = id === writer ? "it sends itself" : `"${id}" has sent by then`;
        yield worded(
          error(place, "writesOwnInput", `writes "${key}", which ${sender}: write the result to another field`),
          `“${key}”已由“${id}”发送，不能再被写入。请把结果写入另一个字段。`,
        );
      }
      if (isEarlier && out.some(({ when }) => when?.reads.fields.some(isChanged))) {
        const outcome = "if the new value changes that branch, the request goes back, and this step may be undone";
        yield worded(
          warning(
            place,
            "writesEarlierCondition",
            `writes "${key}", which a condition at "${id}" has read: ${outcome}`,
          ),
          `前面的“${id}”的条件读取了“${key}”。如果写入的值改变了分支，申请会退回该处，此步骤可能被撤销。`,
        );
      }
    }
  }
}
