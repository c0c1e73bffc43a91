import type { ExpressionOptions } from "../expression";
import { columnsAt, fieldsByPath } from "../field-path";
import type { Layout } from "../layout";
import { wording } from "../wording";
import { checkExpression } from "./expressions";
import { error, type Problem, type Problems } from "./problem";

/** The rules of a flow and of its sub-processes. Like the form itself, they read no step and no private attribute. */
export function* checkFormRules({ nodes, fields, tables }: Layout, common: ExpressionOptions): Problems {
  for (const { rules = [], otherValues } of new Set(nodes.map(({ source }) => source))) {
    for (const { must, message, field } of rules) {
      const isTable = fields.some(({ key, type }) => key === field && type === "table");
      if (field !== undefined && !isTable && !fieldsByPath(fields).has(field)) {
        yield ruleProblem(
          "error",
          message,
          `is about "${field}", which is not a field of the form`,
          `指向的字段“${field}”不存在`,
        );
        continue;
      }
      const columns = columnsAt(fields, field);
      const options = { ...common, otherValues, tables, columns, steps: new Map(), gives: "yesNo" } as const;
      for (const { detail, ...problem } of checkExpression({}, `rule "${message}"`, must, fields, options)) {
        const worded = ruleProblem(
          "error",
          message,
          `cannot be checked: ${detail?.en}`,
          `无法检查：${detail?.["zh-CN"]}`,
        );
        yield { ...problem, wording: worded.wording };
      }
    }
  }
}

/** A problem that names a rule by its message. */
export function ruleProblem(severity: Problem["severity"], rule: string, predicate: string, chinese: string): Problem {
  const worded = wording(`The rule "${rule}" ${predicate}.`, `规则“${rule}”${chinese}。`);
  return { ...error({}, "badRule", ""), severity, message: worded.en, wording: worded };
}
