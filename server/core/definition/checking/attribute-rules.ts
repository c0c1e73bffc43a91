import type { Attribute } from "../attribute";
import { readValue } from "../field-value";
import { Fault } from "../form-problem";
import type { FlowNode } from "../node";
import { rulesOf } from "../node-settings";
import type { PeopleRule } from "../people-rule";
import { error, type Problems, worded } from "./problem";

type AttributeRule = Extract<PeopleRule, { attribute: string }>;

/** Checks the people rules that use attributes. With no `attributes`, it checks only what the flow itself says. */
export function* checkAttributeRules(nodes: readonly FlowNode[], attributes?: readonly Attribute[]): Problems {
  for (const node of nodes) {
    for (const rule of rulesOf(node)) {
      const fault = "attribute" in rule && faultIn(rule, attributes);
      if (fault) yield worded(error({ node: node.id }, "badAttributeRule", `finds people by ${fault[0]}`), fault[1]);
    }
  }
}

function faultIn(rule: AttributeRule, attributes?: readonly Attribute[]): [en: string, zh: string] | undefined {
  const key = rule.attribute;
  if (rule.type === "withAttribute" && rule.value !== undefined && rule.field !== undefined) {
    return [`"${key}" with both a value and a field: give one of them`, `按“${key}”找人时，固定值和字段只能填写一个。`];
  }
  if (!attributes) return undefined;
  const attribute = attributes.find((each) => each.key === key);
  if (!attribute) return [`"${key}", but people have no such attribute`, `人员属性“${key}”不存在。`];
  // Everyone in a request sees who was asked, and so would learn their value.
  if (attribute.private) return [`"${key}", which is private`, `“${key}”是私密属性，不能用来找人。`];
  if (rule.type === "attribute") {
    return attribute.type === "person"
      ? undefined
      : [`"${key}", which names no person`, `“${key}”不是人员类型的属性。`];
  }
  if (attribute.type === "dateRange")
    return [`"${key}", a date range, which cannot be matched`, `不能按日期范围“${key}”找人。`];
  const read = readValue(attribute, rule.value);
  return read instanceof Fault
    ? [`a value of "${key}" that ${read.predicate}`, `“${rule.value}”不是“${key}”可以取的值。`]
    : undefined;
}
