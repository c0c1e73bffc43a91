import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Archive, ArchiveRestore, History, Plus, SearchX, Table2, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { failureOf } from "@/app/_api/failure";
import { newKey, useIntent } from "@/app/_api/intent";
import { api, paged, trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Input } from "@/app/_components/controls";
import { useDebounced } from "@/app/_components/debounced";
import { Dialog } from "@/app/_components/dialog";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { itemsOf } from "@/app/_components/paged";
import { ShortcutButton } from "@/app/_components/shortcuts";
import { Empty, Loaded } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { useCountsText } from "@/app/_tables/log-entry";
import { LoggedChanges } from "@/app/_tables/row-changes";
import type { Table } from "@/app/_tables/table";
import { labelOf } from "@/server/core/definition/data-table";
import type { Values } from "@/server/core/definition/primitives";
import { filled, type Line, linesOf, withTyped } from "./edits";
import { type Cursor, Grid } from "./grid";
import { readPasted } from "./paste";
import { type Edits, useEdits } from "./use-edits";

interface Props {
  table: Table;
  retired: boolean;
  /** Takes whole rows that were pasted, as the text of a file. */
  onPasteRows: (file: string) => void;
}

/** A table's rows with their search box. Owners' edits are gathered, and saved all or nothing. */
export function RowEditor({ table, retired, onPasteRows }: Props): ReactNode {
  const t = useTranslations("tables.grid");
  const common = useTranslations("common");
  const countsText = useCountsText();
  const [search, setSearch] = useState("");
  const [cursor, setCursor] = useState<Cursor>();
  const [traced, setTraced] = useState<Values>();
  const q = useDebounced(search);
  const query = useInfiniteQuery(
    trpc.table.rows.infiniteQueryOptions(
      { table: table.name, q, retired, limit: 100 },
      { ...paged, placeholderData: keepPreviousData },
    ),
  );
  const editing = useEdits(table, (counts) => toast(t("saved", { counts: countsText(counts) })));
  const { edits, change, problemAt } = editing;
  const mayEdit = table.isOwner && !retired;
  const lines = linesOf(table, itemsOf(query), mayEdit ? edits : []);
  const total = query.data?.pages[0]?.total;

  const retire = useIntent(
    (row: Values, key): Promise<unknown> =>
      api.table[retired ? "restoreRows" : "retireRows"].mutate({
        table: table.name,
        keys: [`${row[table.key]}`],
        ...key,
      }),
    (_, row) => toast(t(retired ? "restored" : "retired", { row: labelOf(table, row) })),
  );

  function add(): void {
    const line = { id: `new ${newKey()}`, typed: {} };
    change((edits) => [...edits, line]);
    setCursor({ line: line.id, column: 0, editing: { from: null } });
  }

  usePaste(mayEdit, (text, isInGrid) => {
    const from = isInGrid
      ? Math.max(
          lines.findIndex(({ id }) => id === cursor?.line),
          0,
        )
      : lines.length;
    const pasted = readPasted(table, text, isInGrid ? (cursor?.column ?? 0) : 0);
    if ("file" in pasted) return onPasteRows(pasted.file);
    if ("tooWide" in pasted || from + pasted.cells.length > lines.length) return toast(t("pasteMisfit"), "warn");
    if (lines[from]?.stored && table.key in (pasted.cells[0] ?? {})) return toast(t("keyFixed"), "warn");
    change((edits) => pasted.cells.reduce((all, cells, n) => withTyped(all, lines[from + n] as Line, cells), edits));
    (document.activeElement?.closest("td") as HTMLElement | null)?.focus();
    setCursor(cursor && { ...cursor, editing: undefined });
  });

  function actionsOf({ id, stored, typed }: Line, tabIndex: number): ReactNode {
    const row = stored ? labelOf(table, stored) : t("newRow");
    const drop = (): void => change((edits) => edits.filter((edit) => edit.id !== id));
    return (
      <>
        {stored && (
          <IconButton
            icon={History}
            label={t("historyOf", { row })}
            tabIndex={tabIndex}
            onClick={() => setTraced(stored)}
          />
        )}
        {typed || !stored ? (
          <IconButton icon={Undo2} label={t("discardRow", { row })} tabIndex={tabIndex} onClick={drop} />
        ) : (
          <IconButton
            icon={retired ? ArchiveRestore : Archive}
            label={t(retired ? "restore" : "retire", { row })}
            tabIndex={tabIndex}
            // The next row moves under the pointer, so the second click of a double click would take that too.
            onClick={({ detail }) => detail < 2 && retire.mutate(stored)}
          />
        )}
      </>
    );
  }

  const empty = q ? (
    <Empty icon={SearchX} title={common("noMatches")} />
  ) : retired ? (
    <Empty icon={Archive} title={t("noneRetired")} hint={t("noneRetiredHint")} />
  ) : (
    <Empty icon={Table2} title={t("noRows")} hint={mayEdit ? t("noRowsHint") : undefined} />
  );
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 border-b px-4 py-2">
        <Input
          type="search"
          maxLength={200}
          aria-label={t("search")}
          placeholder={t("search")}
          className="max-w-xs"
          value={search}
          onChange={setSearch}
        />
        <span aria-live="polite" className="mr-auto text-xs whitespace-nowrap text-muted">
          {total !== undefined && t("total", { count: total })}
        </span>
        {mayEdit && (
          <Button icon={Plus} onClick={add}>
            {t("add")}
          </Button>
        )}
      </div>
      {!!retire.error && (
        <div className="px-4 py-2">
          <ErrorNotice error={retire.error} />
        </div>
      )}
      <div className="relative min-h-0 flex-1 overflow-auto">
        <Loaded query={query}>
          {() =>
            lines.length === 0 ? (
              empty
            ) : (
              <Grid
                {...{ table, lines, cursor, problemAt }}
                onCursor={setCursor}
                onType={mayEdit ? (line, cells) => change((edits) => withTyped(edits, line, cells)) : undefined}
                actionsOf={table.isOwner ? actionsOf : undefined}
              />
            )
          }
        </Loaded>
        {query.hasNextPage && (
          <div className="sticky left-0 space-y-2 p-3 text-center">
            {query.isFetchNextPageError && <ErrorNotice error={query.error} />}
            <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
              {common("loadMore")}
            </Button>
          </div>
        )}
      </div>
      {mayEdit && filled(edits).length > 0 ? (
        <SaveBar {...editing} onSave={() => setCursor(cursor && { ...cursor, editing: undefined })} />
      ) : (
        mayEdit &&
        lines.length > 0 && <p className="shrink-0 border-t px-4 py-2 text-xs text-muted max-sm:hidden">{t("keys")}</p>
      )}
      {traced && (
        <Dialog title={t("historyOf", { row: labelOf(table, traced) })} onClose={() => setTraced(undefined)}>
          <LoggedChanges filter={{ tableId: table.id, key: `${traced[table.key]}` }} />
        </Dialog>
      )}
    </>
  );
}

function SaveBar({ edits, change, save, onSave }: Edits & { onSave: () => void }): ReactNode {
  const t = useTranslations("tables.grid");
  const pending = filled(edits);
  const conflicts = new Set(pending.flatMap(({ conflict }) => conflict ?? []));
  const isConflict = !!save.error && failureOf(save.error).reason === "ROWS_CHANGED_MEANWHILE";

  function submit(): void {
    (document.activeElement?.closest("td") as HTMLElement | null)?.focus();
    onSave();
    if (!save.isPending) save.mutate(pending);
  }

  function discard(): void {
    change(() => []);
    save.reset();
  }

  return (
    <div className="shrink-0 space-y-2 border-t bg-surface px-4 py-2">
      {!isConflict && <ErrorNotice error={save.error} />}
      {[...conflicts].map((conflict) => (
        <Notice key={conflict} tone="bad">
          {t(`conflicts.${conflict}`)}
        </Notice>
      ))}
      <div className="flex items-center gap-2">
        <p className="mr-auto text-muted">{t("unsaved", { count: pending.length })}</p>
        <Button onClick={discard}>{t("discard")}</Button>
        <ShortcutButton look="primary" shortcut="Control+S" busy={save.isPending} onClick={submit}>
          {t("save")}
        </ShortcutButton>
      </div>
    </div>
  );
}

/** Takes what is pasted anywhere but into a text box. A cell's own box gives up text that spans several cells. */
function usePaste(isOn: boolean, onPaste: (text: string, isInGrid: boolean) => void): void {
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    const focused = document.activeElement;
    const isInGrid = !!focused?.closest("[role=grid]");
    const spansCells = focused?.matches("input") && /\t|\n./.test(text ?? "");
    if (!isOn || !text || focused?.closest("[role=dialog]")) return;
    if (focused?.matches("input, textarea") && !(isInGrid && spansCells)) return;
    event.preventDefault();
    onPaste(text, isInGrid);
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => paste(event);
    document.addEventListener("paste", listener);
    return () => document.removeEventListener("paste", listener);
  }, []);
}
