import type { z } from "zod";
import { type Flow, flowSchema } from "../flow";
import { excerpt, findJsonFault, isRecord, jsonFaults } from "../plain-json";
import { error, invalidFlow, maxProblems, type Problem } from "./problem";

const maxFlowSize = 2_000_000;

type Path = readonly PropertyKey[];

/** Reads a flow in our format and fills in its defaults. Whether it can run is for `checkFlow` to say. */
export function parseFlow(content: unknown): Flow {
  const found = findJsonFault(content, maxFlowSize);
  if (found) {
    const path = found.fault === "tooLarge" ? [] : found.path;
    throw invalidFlow([problemAt(content, path, `it ${jsonFaults[found.fault]}`)]);
  }
  const parsed = flowSchema.safeParse(content, {
    error: (issue) => (issue.input === undefined ? "missing" : undefined),
  });
  if (parsed.success) return parsed.data;
  throw invalidFlow(parsed.error.issues.slice(0, maxProblems).map((issue) => problemAt(content, ...explain(issue))));
}

/** Of the forms that a value may take, explains the one that it came closest to. */
function explain(issue: z.core.$ZodIssue): [Path, string] {
  const nested = issue.code === "invalid_union" ? issue.errors : issue.code === "invalid_key" ? [issue.issues] : [];
  const closest = nested.toSorted((left, right) => distance(left) - distance(right))[0]?.[0];
  if (!closest) return [issue.path, issue.message];
  const [path, message] = explain(closest);
  return [[...issue.path, ...path], message];
}

function distance(issues: readonly z.core.$ZodIssue[]): number {
  const isOtherKind = issues.some(({ code, path }) => code === "invalid_type" && path.length === 0);
  return isOtherKind ? Number.MAX_SAFE_INTEGER : issues.length;
}

/** Names the node or field by its own id, since nobody counts entries in a file. */
function problemAt(content: unknown, path: Path, message: string): Problem {
  const [list, index, ...inner] = path;
  const entries = isRecord(content) && typeof list === "string" ? content[list] : undefined;
  const entry: unknown = Array.isArray(entries) ? entries[Number(index)] : undefined;

  function nameIn(owner: string, key: string): string | undefined {
    const name = list === owner && isRecord(entry) ? entry[key] : undefined;
    return typeof name === "string" ? excerpt(name) : undefined;
  }

  function predicate(at: Path): string {
    return `is not valid${at.length > 0 ? ` at ${excerpt(at.join("."))}` : ""}: ${excerpt(message)}`;
  }

  const [node, field, from] = [nameIn("nodes", "id"), nameIn("form", "key"), nameIn("edges", "from")];
  if (node !== undefined) return error({ node }, "badFormat", predicate(inner));
  if (field !== undefined) return error({ field }, "badFormat", predicate(inner));
  if (from !== undefined) return error({ node: from }, "badFormat", `has an edge that ${predicate(inner)}`);
  return error({}, "badFormat", predicate(path));
}
