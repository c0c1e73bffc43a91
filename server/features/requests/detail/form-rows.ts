import type { StarterFacts } from "../../../core/definition/expression";
import type { Field } from "../../../core/definition/field";
import { checkForm } from "../../../core/definition/form";
import type { Values } from "../../../core/definition/primitives";
import { readId } from "../../../core/definition/table-match";
import type { State } from "../../../core/engine";

/**
 * The kept rows that a reader's own fields read, by `readId`, so that their browser works the form out as the server
 * does. The request's other rows stay on the server: even their keys can tell what a hidden field holds.
 */
export function formRowsIn(
  { rows: kept }: State,
  { fields, form, starter }: { fields: Field[]; form: Values; starter: StarterFacts },
): Record<string, Values | null> {
  const rows: Record<string, Values | null> = {};
  function row(table: string, key: string): Values | undefined {
    const read = kept?.[readId(table, key)];
    if (!read?.inForm) return undefined;
    rows[readId(table, key)] = read.found[0] ?? null;
    return read.found[0];
  }
  const context = {
    starter,
    fresh: false,
    mayEdit: () => false,
    stored: form,
    tables: { row, choose: () => undefined },
  };
  if (kept) checkForm({ fields, otherValues: "keep" }, form, context);
  return rows;
}
