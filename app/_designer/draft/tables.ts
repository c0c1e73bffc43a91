import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useMe } from "@/app/_api/me";
import { type Outputs, trpc } from "@/app/_api/trpc";
import type { Field } from "@/server/core/definition/field";
import { withShapes } from "@/server/core/definition/table-uses";

export type KnownTable = Outputs["lookup"]["tables"][number];

/** The tables that the designer may read, once they have loaded. */
export function useTables(): KnownTable[] | undefined {
  // The owner of a table uses some of the designer's controls for its columns, and need not be a designer.
  const enabled = useMe().access !== "member";
  return useQuery(trpc.lookup.tables.queryOptions(undefined, { staleTime: 10_000, enabled })).data;
}

/** A draft's form with the shapes of its tables, which its expressions need to be checked and run. */
export function useShapedForm(form: Field[]): Field[] {
  const tables = useTables();
  return useMemo(() => withShapes(form, tables), [form, tables]);
}
