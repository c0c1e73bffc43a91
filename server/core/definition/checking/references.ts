import type { Due } from "../due";
import type { Field } from "../field";
import { fieldTypes } from "../field-types";
import type { Flow } from "../flow";
import type { LaidNode, Layout } from "../layout";
import { rulesOf, timesOf } from "../node-settings";
import type { PeopleRule } from "../people-rule";
import { error, type Place, type Problems } from "./problem";

/** A use of a field outside any expression. */
interface Reference {
  key: string;
  /** The setting that names it. */
  use: string;
  /** Absent when any field that holds a value will do. */
  types?: readonly Field["type"][];
}

const names = ["text", "choice", "multiChoice", "computed"] as const;
const people = ["person", ...names] as const;
const moments = ["date", "dateTime", "text", "computed"] as const;
const momentKinds = ["date", "text", "unknown"];

/** Every field that a setting names exists, and holds the right sort of value. */
export function* checkFieldReferences(flow: Flow, { nodes, fields }: Layout): Problems {
  const declared = new Map(fields.map((field) => [field.key, field]));

  function* check(place: Place, source: Flow, references: Reference[]): Problems {
    for (const { key, use, types } of references) {
      const type = declared.get(key)?.type;
      if (!type && source.otherValues !== "keep") {
        yield error(place, "unknownField", `names "${key}" in ${use}, but the form has no such field`);
      } else if (type && (types ? !types.includes(type) : type === "section" && use !== "fields")) {
        yield error(place, "wrongFieldType", `names "${key}" in ${use}, where a ${type} field will not do`);
      } else if (types === moments && !momentKinds.includes(fieldTypes(fields).get(key)?.kind ?? "unknown")) {
        yield error(place, "wrongFieldType", `names "${key}" in ${use}, whose formula gives no date or time`);
      }
    }
  }

  yield* check({}, flow, [...(flow.summary ?? []).map((key) => ({ key, use: "summary" })), ...inDue("due", flow.due)]);
  for (const node of nodes) yield* check({ node: node.id }, node.source, inNode(node));
}

function inNode(node: LaidNode): Reference[] {
  const rights = Object.keys(("fields" in node && node.fields) || {}).map((key) => ({ key, use: "fields" }));
  const guards = (("guards" in node && node.guards) || []).map((key) => ({ key, use: "guards" }));
  const times = Object.entries(timesOf(node)).flatMap(([use, due]) => inDue(use, due));
  return [...rights, ...rulesOf(node).flatMap(inRule), ...guards, ...times];
}

function inRule(rule: PeopleRule): Reference[] {
  const use = `a ${rule.type} rule`;
  if (rule.type === "field") return [{ key: rule.field, use, types: rule.holds === "posts" ? names : people }];
  if (rule.type === "withAttribute") return rule.field === undefined ? [] : [{ key: rule.field, use }];
  if (!("of" in rule) || typeof rule.of !== "object") return [];
  const ofPerson = rule.type === "manager" || rule.type === "managerChain" || rule.type === "attribute";
  return [{ key: rule.of.field, use, types: ofPerson ? people : ["department", ...people] }];
}

function inDue(use: string, due: Due | undefined): Reference[] {
  return due && "field" in due ? [{ key: due.field, use, types: moments }] : [];
}
