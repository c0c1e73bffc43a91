import type { z } from "zod";
import { type Flow, flowSchema } from "../flow";
import { excerpt, findJsonFault, isRecord } from "../plain-json";
import { type Wording, wording } from "../wording";
import { brokenJsonRule, brokenRule } from "./format-rules";
import { error, invalidFlow, maxProblems, type Place, type Problem } from "./problem";

const maxFlowSize = 2_000_000;

type Path = readonly PropertyKey[];

/** Reads a flow in our format and fills in its defaults. Whether it can run is for `checkFlow` to say. */
export function parseFlow(content: unknown): Flow {
  const found = findJsonFault(content, maxFlowSize);
  if (found) {
    const path = found.fault === "tooLarge" ? [] : found.path;
    throw invalidFlow([problemAt(content, path, brokenJsonRule(found.fault))]);
  }
  const parsed = flowSchema.safeParse(content, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw invalidFlow(parsed.error.issues.slice(0, maxProblems).map((issue) => problemAt(content, ...explain(issue))));
}

/** The path and the broken rule of a Zod issue. For a union, it explains the alternative with the fewest issues. */
function explain(issue: z.core.$ZodIssue): [Path, Wording] {
  const nested = issue.code === "invalid_union" ? issue.errors : issue.code === "invalid_key" ? [issue.issues] : [];
  const closest = nested.toSorted((left, right) => distance(left) - distance(right))[0]?.[0];
  if (!closest) return [issue.path, brokenRule(issue)];
  const [path, rule] = explain(closest);
  return [[...issue.path, ...path], rule];
}

function distance(issues: readonly z.core.$ZodIssue[]): number {
  const isOtherKind = issues.some(({ code, path }) => code === "invalid_type" && path.length === 0);
  return isOtherKind ? Number.MAX_SAFE_INTEGER : issues.length;
}

/** Builds a problem that names its node or field by id, which is easier to find than an index such as `nodes.17`. */
function problemAt(content: unknown, path: Path, rule: Wording): Problem {
  const [list, index, ...inner] = path;
  const entries = isRecord(content) && typeof list === "string" ? content[list] : undefined;
  const entry: unknown = Array.isArray(entries) ? entries[Number(index)] : undefined;

  function nameIn(owner: string, key: string): string | undefined {
    const name = list === owner && isRecord(entry) ? entry[key] : undefined;
    return typeof name === "string" ? excerpt(name) : undefined;
  }

  function problem(place: Place, at: Path, subject = ""): Problem {
    const setting = excerpt(at.join("."));
    const predicate = `${subject}is not valid${setting && ` at ${setting}`}: ${rule.en}`;
    const detail = setting ? wording(`${setting}: ${rule.en}`, `${setting}：${rule["zh-CN"]}`) : rule;
    return { ...error(place, "badFormat", predicate), detail };
  }

  const [node, field, from] = [nameIn("nodes", "id"), nameIn("form", "key"), nameIn("edges", "from")];
  if (node !== undefined) return problem({ node }, inner);
  if (field !== undefined) return problem({ field }, inner);
  if (from !== undefined) return problem({ node: from }, inner, "has an edge that ");
  return problem({}, path);
}
