import type { Field } from "../field";
import type { Flow } from "../flow";
import type { LaidNode, Layout } from "../layout";
import type { Known } from "./known";
import { type Problems, warning } from "./problem";

const steering: LaidNode["type"][] = ["start", "end", "decision", "fork", "join"];

/**
 * Warns of flows that can run, but probably not as their designer meant. These are not errors, since each has its uses:
 * a flow with no step collects forms, and one that nobody may start can be a sub-process.
 */
export function* checkUsability(flow: Flow, { nodes, edges, fields }: Layout, known: Known): Problems {
  const start = nodes.find(({ type }) => type === "start");
  const returnsToStarter = edges.some(({ to }) => to === start?.id);
  if (nodes.every(({ type }) => steering.includes(type)) && !returnsToStarter) {
    yield warning({}, "noSteps", "has no step, so every request is completed at once with nobody asked");
  }
  if (flow.starters && !namesAnyone(flow.starters, known)) {
    yield warning({}, "noStarters", "has nobody who may start it");
  }
  for (const field of fields.filter(needsFilling)) {
    if (nodes.some((node) => edits(node, field.key, flow))) continue;
    yield warning(
      { field: field.key },
      "requiredNotEditable",
      "is required, but no step may edit it, so it stays blank",
    );
  }
}

function namesAnyone(
  { users = [], roles = [], departments = [] }: NonNullable<Flow["starters"]>,
  known: Known,
): boolean {
  return (
    users.some((name) => known.person?.(name) !== false) ||
    roles.some((name) => known.role?.(name) !== false) ||
    departments.some((name) => (known.staffedDepartment ?? known.department)?.(name) !== false)
  );
}

function needsFilling(field: Field): boolean {
  const hasDefault =
    ("default" in field && field.default !== undefined) || ("defaultFrom" in field && field.defaultFrom);
  return "required" in field && field.required === true && !hasDefault;
}

/** Whether the field can be filled in at this node. Nobody fills in a form at the start node of a sub-process. */
function edits(node: LaidNode, key: string, flow: Flow): boolean {
  if ("call" in node) return Object.hasOwn(node.writes ?? {}, key);
  if (node.type !== "approval" && !(node.type === "start" && node.source === flow)) return false;
  return (node.fields?.[key] ?? node.otherFields ?? (node.type === "start" ? "edit" : "read")) === "edit";
}
