import { useState } from "react";
import type { Field } from "@/server/core/definition/field";
import type { Flow } from "@/server/core/definition/flow";
import type { StageProps } from "../draft/stage";
import { fieldsIn, partsOf, pathOf, withField, withFields } from "./field-path";
import { type FieldType, keysOf, retyped, useNewField } from "./field-types";
import { freeKey, removeField, renameField } from "./field-uses";

export interface FieldEdits {
  add(type: FieldType, table?: string): void;
  duplicate(path: string, field: Field): void;
  change(path: string, field: Field): void;
  retype(path: string, type: FieldType): void;
  relabel(path: string, label: string): void;
  rename(path: string, key: string): void;
  remove(path: string): void;
  /** Whether the field was just added, so that its key follows its label. Older keys stay: programs may use them. */
  isNew(path: string): boolean;
}

export function useFieldEdits(
  { flow, update, field: selected, showField }: StageProps,
  onAdded: () => void,
): FieldEdits {
  const newField = useNewField(flow.form);
  const [added, setAdded] = useState<string[]>([]);
  const isNew = (path: string): boolean => added.includes(path);

  function insert(model: Field, table: string | undefined, after: string | undefined): void {
    const field = { ...model, key: freeKey(flow, table, model.label) };
    const place = keysOf(fieldsIn(flow, table)).indexOf(after ?? "") + 1 || Number.POSITIVE_INFINITY;
    const path = pathOf(field.key, table);
    const columns = keysOf(field.type === "table" ? field.columns : []).map((key) => pathOf(key, path));
    update((old) => withFields(old, table, (fields) => fields.toSpliced(place, 0, field)));
    setAdded([...added, path, ...columns]);
    showField(path);
    onAdded();
  }

  /** Updates the selection and the list of new fields, `paths`, after a field's key has changed. */
  function follow(path: string, key: string, paths: string[]): void {
    const moved = pathOf(key, partsOf(path).table);
    setAdded(paths.map((each) => (`${each}.`.startsWith(`${path}.`) ? moved + each.slice(path.length) : each)));
    showField(moved);
  }

  return {
    isNew,
    add(type, table) {
      const after = table === undefined ? selected?.split(".")[0] : undefined;
      insert(newField(type), table, after);
    },
    duplicate(path, field) {
      const { key, table } = partsOf(path);
      insert(field, table, key);
    },
    change(path, field) {
      update((old) => withField(old, path, () => field));
    },
    retype(path, type) {
      update((old) => withField(old, path, (field) => retyped(field, newField(type))));
    },
    relabel(path, label) {
      const { key: oldKey, table } = partsOf(path);
      const key = isNew(path) ? freeKey(flow, table, label, oldKey) : oldKey;
      const labelled = (old: Flow): Flow => withField(old, path, (field) => ({ ...field, label }));
      update((old) => renameField(labelled(old), path, key));
      follow(path, key, added);
    },
    rename(path, key) {
      update((old) => renameField(old, path, key));
      follow(
        path,
        key,
        added.filter((each) => each !== path),
      );
    },
    remove(path) {
      update((old) => removeField(old, path));
      showField(partsOf(path).table);
    },
  };
}
