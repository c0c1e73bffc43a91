import { useTranslations } from "next-intl";
import { useAttributes } from "@/app/_api/attributes";
import { useNames } from "@/app/_api/names";
import { isControlNode } from "@/app/_components/diagram/arrange";
import type { Due } from "@/server/core/definition/due";
import type { Edge, Flow } from "@/server/core/definition/flow";
import { limits } from "@/server/core/definition/limits";
import type { FlowNode } from "@/server/core/definition/node";
import { rulesOf } from "@/server/core/definition/node-settings";
import type { PeopleRule } from "@/server/core/definition/people-rule";
import { type Group, type Row, rowsOf, takesValue } from "../condition/rows";
import { subjectAt, useSubjects } from "../condition/subjects";
import { splitDuration } from "../editing/amounts";
import { edgesFrom } from "../editing/blocks";
import { type Caption, designerKindOf } from "../kinds";
import { useWording } from "../settings/parts";

/** A flow's parts, said in the reader's language. */
export interface Words {
  node(node: FlowNode): Caption | [];
  /** When the edge is taken. */
  edge(edge: Edge): string;
}

const namesShown = 3;

export function useTitles(): (node: FlowNode) => string {
  const t = useTranslations("diagram.kinds");
  return ({ id, type, title }) => title || (isControlNode(type) ? t(type) : id);
}

export function useWords(flow: Flow): Words {
  const t = useTranslations("design.words");
  const { choices } = useWording();
  const conditionOf = useConditionWords(flow);
  const named = flow.nodes
    .flatMap(rulesOf)
    .flatMap((rule) => (rule.type === "users" ? rule.users.slice(0, namesShown) : []));
  const nameOf = useNames([...new Set(named)].sort().slice(0, limits.approvers));
  const labelOf = (key: string): string => flow.form.find((field) => field.key === key)?.label ?? key;
  const attributes = useAttributes();
  const attributeLabel = (key: string): string => attributes?.find((each) => each.key === key)?.label ?? key;

  function who(rule: PeopleRule): string {
    switch (rule.type) {
      case "users": {
        const names = rule.users.slice(0, namesShown).map(nameOf).join(", ");
        return rule.users.length > namesShown ? t("more", { names, count: rule.users.length - namesShown }) : names;
      }
      case "role":
      case "post": {
        const name = rule.type === "role" ? rule.role : rule.post;
        return name && (rule.scope ? t("scoped", { who: t(rule.type, { name }) }) : t(rule.type, { name }));
      }
      case "field":
        return rule.field && t("field", { name: labelOf(rule.field) });
      case "table":
        return rule.table && t("table", { name: rule.table });
      case "withAttribute":
        return (
          rule.attribute && t("withAttribute", { name: attributeLabel(rule.attribute), role: rule.role ?? "none" })
        );
      case "custom":
        return rule.name && t("custom", { name: rule.name });
      case "starter":
      case "administrators":
        return choices.rule[rule.type];
      default: {
        const of = typeof rule.of === "object" ? `“${labelOf(rule.of.field)}”` : t(rule.of ?? "starter");
        if (rule.type === "attribute")
          return rule.attribute && t("attribute", { of, name: attributeLabel(rule.attribute) });
        return t(rule.type, { of, level: rule.type === "managerChain" ? (rule.upTo ?? 0) : (rule.level ?? 1) });
      }
    }
  }

  function time(due: Due): string {
    if ("after" in due) return t("after", splitDuration(due.after));
    return t("at", {
      time: "field" in due ? `“${labelOf(due.field)}”` : "at" in due ? due.at.replace("T", " ") : due.nextTimeOfDay,
    });
  }

  const people = (rules: PeopleRule[]): string => rules.map(who).filter(Boolean).join(" + ") || t("unset");

  return {
    node: (node) => designerKindOf(node).caption?.(node, { t, choices, people, time }) ?? [],

    edge(edge) {
      if (edge.when) return conditionOf(edge.when);
      const source = flow.nodes.find(({ id }) => id === edge.from);
      if (source?.type !== "decision") return t(edge.otherwise ? "otherwise" : "always");
      if (source.handler) return t("byHandler");
      return t(edgesFrom(flow, edge.from).findLast(({ when }) => !when) === edge ? "otherwise" : "needsCondition");
    },
  };
}

function useConditionWords(flow: Flow): (source: string) => string {
  const t = useTranslations("condition");
  const subjects = useSubjects(flow, { inFlow: true });

  function said(part: Row | Group, isInner = false): string {
    if ("parts" in part) {
      const joined = (left: string, right: string): string => t(part.join === "&&" ? "and" : "or", { left, right });
      const text = part.parts.map((each) => said(each, true)).reduce(joined);
      return isInner && part.parts.length > 1 ? `(${text})` : text;
    }
    const { label, kind, among } = subjectAt(subjects, part.subject);
    const choice = typeof among === "object" ? among.find(({ value }) => value === part.value)?.label : undefined;
    const test = `${label} ${t(`operators.${part.operator}`, { kind })}`;
    return takesValue(part.operator) ? `${test} ${choice ?? (part.value || "…")}` : test;
  }

  return (source) => {
    const rows = rowsOf(source);
    return rows?.parts.length ? said(rows) : source;
  };
}
