import { type Field, signatureOf } from "../field";
import type { Subflows } from "../graph";
import { limits } from "../limits";
import type { SubflowFault } from "../subflows";
import { error, type Problems } from "./problem";

const faultWording = {
  missing: { code: "unknownFlow", predicate: "which is not published" },
  recursive: { code: "recursiveSubprocess", predicate: "which would then run itself" },
  tooDeep: { code: "subprocessTooDeep", predicate: `more than ${limits.subprocessDepth} sub-processes deep` },
  tooLarge: {
    code: "subprocessTooLarge",
    predicate: `which takes the whole past ${limits.nodes} nodes, ${limits.edges} edges or ${limits.fields} fields`,
  },
};

/** A sub-process shares its parent's form, so a key must mean the same in both. */
export function* checkSubprocesses(
  subflows: Subflows,
  faults: readonly SubflowFault[],
  fields: readonly Field[],
): Problems {
  for (const { id, flow, cause } of faults) {
    const { code, predicate } = faultWording[cause];
    yield error({ node: id }, code, `runs "${flow}", ${predicate}`);
  }
  const merged = new Map(fields.map((field) => [field.key, field]));
  for (const [node, child] of subflows) {
    for (const field of child.form) {
      if (fits(field, merged.get(field.key))) continue;
      const predicate = `runs "${child.name}", which declares field "${field.key}" with another type`;
      yield error({ node, field: field.key }, "fieldTypeClash", predicate);
    }
  }
}

function fits(field: Field, shared: Field | undefined): boolean {
  if (field === shared) return true;
  if (!shared || signatureOf(field) !== signatureOf(shared)) return false;
  if (field.type !== "table" || shared.type !== "table") return true;
  const columns = new Map(shared.columns.map((column) => [column.key, column]));
  return field.columns.every((column) => fits(column, columns.get(column.key)));
}
