import { createContext, useEffect, useState } from "react";
import { api } from "@/app/_api/trpc";
import type { FormRows } from "@/server/core/definition/lookup-field";
import type { Values } from "@/server/core/definition/primitives";
import { readId, type Where } from "@/server/core/definition/table-match";
import { keyIn, type LookupField } from "@/server/core/definition/table-shape";

/** Rows by `readId`. `null` means that the table has no such row. */
export type KnownRows = Record<string, Values | null>;

/** What a lookup field's control needs from the form around it. */
export const LookupContext = createContext<{
  whereOf(field: LookupField, line?: Values): Where | undefined;
  remember(table: string, key: string, row: Values): void;
}>({ whereOf: () => undefined, remember() {} });

const pauseMs = 150;
const retryMs = 5_000;
/** Keys travel in the address of a query. */
const keysPerCall = 50;

interface FormRowsResult<Result> {
  result: Result;
  tables: FormRows;
  /** Whether some rows have yet to come. `result` takes them for absent. */
  isLoading: boolean;
  remember(table: string, key: string, row: Values): void;
}

/** Works a form out with the rows that are at hand, and fetches those that it lacked. `kept` are the request's own. */
export function useFormRows<Result>(kept: KnownRows, work: (tables: FormRows) => Result): FormRowsResult<Result> {
  const [fetched, setFetched] = useState<KnownRows>({});
  const missing = new Map<string, [table: string, key: string]>();

  function choose(table: string, key: string): Values | undefined {
    const id = readId(table, key);
    if (!(id in fetched)) missing.set(id, [table, key]);
    return fetched[id] ?? undefined;
  }
  function row(table: string, key: string): Values | undefined {
    const id = readId(table, key);
    return id in kept ? (kept[id] ?? undefined) : choose(table, key);
  }
  const tables = { choose, row };
  const result = work(tables);

  const wanted = JSON.stringify([...missing.values()]);
  useEffect(() => {
    const pairs: [string, string][] = JSON.parse(wanted);
    if (pairs.length === 0) return;
    let isWanted = true;
    let timer = setTimeout(load, pauseMs);
    function load(): void {
      fetchRows(pairs).then(
        (rows) => setFetched((known) => ({ ...known, ...rows })),
        () => {
          if (isWanted) timer = setTimeout(load, retryMs);
        },
      );
    }
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [wanted]);

  return {
    result,
    tables,
    isLoading: missing.size > 0,
    remember: (table, key, row) => setFetched((known) => ({ ...known, [readId(table, key)]: row })),
  };
}

async function fetchRows(pairs: [table: string, key: string][]): Promise<KnownRows> {
  const known: KnownRows = Object.fromEntries(pairs.map(([table, key]) => [readId(table, key), null]));
  for (const table of new Set(pairs.map(([name]) => name))) {
    const keys = pairs.flatMap(([name, key]) => (name === table ? key : []));
    while (keys.length > 0) {
      const found = await api.lookup.rows.query({ table, keys: keys.splice(0, keysPerCall) });
      for (const row of found.rows) known[readId(table, keyIn(found, row))] = row;
    }
  }
  return known;
}
