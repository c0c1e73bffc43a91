import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import type { CellProblem } from "@/app/_components/spreadsheet/problems";
import { type Table, useCellText } from "@/app/_tables/table";
import type { TableColumn } from "@/server/core/definition/data-table";
import type { Json, Values } from "@/server/core/definition/primitives";
import { cellText } from "@/server/core/spreadsheet/write-cell";
import { type Line, valueIn } from "./edits";
import { CellContent, isNumeric } from "./grid-cell";

/** The current cell. The column after the table's last one holds a line's buttons. */
export interface Cursor {
  line: string;
  column: number;
  /** Present while the cell is being edited, with the value that Escape puts back. */
  editing?: { from: Json };
}

interface Props {
  table: Table;
  lines: Line[];
  cursor?: Cursor;
  onCursor: (cursor: Cursor) => void;
  /** Absent if the reader may not edit. */
  onType?: (line: Line, cells: Values) => void;
  problemAt: (line: Line, column: string) => CellProblem | undefined;
  actionsOf?: (line: Line, tabIndex: number) => ReactNode;
}

/** By key: how many lines down, and how many columns to the right. */
const moves: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** In rem. A column of another type is 11 wide. */
const widths: Partial<Record<TableColumn["type"], number>> = {
  longText: 20,
  dateTime: 15,
  dateRange: 15,
  yesNo: 9,
  number: 9,
};

/** A grid with a spreadsheet's keys. */
export function Grid({ table, lines, cursor: chosen, onCursor, onType, problemAt, actionsOf }: Props): ReactNode {
  const t = useTranslations("tables.grid");
  const { columns } = table;
  const grid = useRef<HTMLTableElement>(null);
  const textOf = useCellText(
    columns,
    lines.flatMap(({ stored, typed }) => [stored, typed]),
  );
  const cursor: Cursor =
    chosen && lines.some(({ id }) => id === chosen.line) ? chosen : { line: lines[0]?.id ?? "", column: 0 };
  const row = lines.findIndex(({ id }) => id === cursor.line);
  const [line, column] = [lines[row], columns[cursor.column]];
  const widthOf = ({ key, type }: TableColumn): number =>
    key === table.label ? 16 : key === table.key && table.label ? 8 : (widths[type] ?? 11);
  // A stored row's key is what requests refer to it by.
  const isEditable = (line: Line, { key }: TableColumn): boolean => !!onType && !(line.stored && key === table.key);

  function move(down: number, right: number): void {
    const within = (place: number, last: number): number => Math.min(Math.max(place, 0), last);
    const to = within(row + down, lines.length - 1);
    const place = within(cursor.column + right, columns.length - (actionsOf ? 0 : 1));
    const cell = grid.current?.tBodies[0]?.rows[to]?.cells[place];
    (place === columns.length ? cell?.querySelector("button") : cell)?.focus();
    onCursor({ line: lines[to]?.id ?? "", column: place });
  }

  function edit(replacement?: Json): void {
    if (!line || !column || !isEditable(line, column)) return;
    onCursor({ ...cursor, editing: { from: valueIn(line, column.key) ?? null } });
    if (replacement !== undefined) onType?.(line, { [column.key]: replacement });
  }

  /** Says whether it has dealt with the key. */
  function pressWhileEditing({ key, shiftKey, currentTarget, target }: KeyboardEvent, from: Json): boolean {
    const controls = [
      ...currentTarget.querySelectorAll("input[type=date], input[type=checkbox], td button:not([tabindex])"),
    ];
    if (key === "Escape" && line && column) onType?.(line, { [column.key]: from });
    if (key === "Escape") move(0, 0);
    else if (key === "Enter" && !shiftKey && !(target instanceof HTMLButtonElement)) move(1, 0);
    // In a cell that has several controls, Tab goes through them first.
    else if (key === "Tab" && (controls.length < 2 || controls.at(shiftKey ? 0 : -1) === target))
      move(0, shiftKey ? -1 : 1);
    else return false;
    return true;
  }

  function press({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    // Tab moves along a line, and leaves the grid at either end of it.
    const next = cursor.column + (shiftKey ? -1 : 1);
    const step = key === "Tab" && columns[next] ? moves[shiftKey ? "ArrowLeft" : "ArrowRight"] : moves[key];
    if (step) move(...step);
    else if (!line || !column || !isEditable(line, column) || ctrlKey || metaKey || altKey) return false;
    else if (key === "Delete" || key === "Backspace") onType?.(line, { [column.key]: null });
    else if (key === "Enter" || key === "F2") edit();
    else if (key.length === 1 || key === "Process") {
      // The editor takes the focus before the character is put in, so the character replaces the value.
      edit(["text", "longText", "number", "money"].includes(column.type) ? "" : undefined);
      return false;
    } else return false;
    return true;
  }

  const copy = useEffectEvent((event: ClipboardEvent) => {
    const isOnCell = document.activeElement?.matches("td") && getSelection()?.isCollapsed;
    if (!isOnCell || !line || !column || line.typed?.[column.key] !== undefined) return;
    event.clipboardData?.setData("text/plain", cellText(column, valueIn(line, column.key)));
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => copy(event);
    document.addEventListener("copy", listener);
    return () => document.removeEventListener("copy", listener);
  }, []);

  return (
    <table
      ref={grid}
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA in HTML allows this role on a table.
      role="grid"
      aria-label={table.title}
      aria-readonly={!onType}
      className="w-full table-fixed border-separate border-spacing-0 text-left"
      style={{ minWidth: `${columns.reduce((sum, column) => sum + widthOf(column), actionsOf ? 5 : 0)}rem` }}
      onKeyDown={(event) => {
        if (event.defaultPrevented || event.nativeEvent.isComposing) return;
        if (cursor.editing ? pressWhileEditing(event, cursor.editing.from) : press(event)) event.preventDefault();
      }}
    >
      <thead>
        <tr className="text-xs text-muted *:sticky *:top-0 *:z-1 *:truncate *:border-b *:bg-surface *:px-3 *:py-2 *:font-medium">
          {columns.map((column) => (
            <th
              key={column.key}
              scope="col"
              style={{ width: `${widthOf(column)}rem` }}
              title={column.help}
              className={clsx(isNumeric(column) && "text-right")}
            >
              <span className={clsx(onType && (column.required || column.key === table.key) && "required-mark")}>
                {column.label}
              </span>
            </th>
          ))}
          {actionsOf && (
            <th scope="col" className="w-20">
              <span className="sr-only">{t("actions")}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => {
          const isAt = (place: number): boolean => line.id === cursor.line && place === cursor.column;
          const arrive = (place: number): unknown =>
            (isAt(place) && chosen) || onCursor({ line: line.id, column: place });
          return (
            <tr key={line.id} className={clsx("align-top", !line.stored && "bg-good/5")}>
              {columns.map((column, place) => (
                <td
                  key={column.key}
                  tabIndex={isAt(place) ? 0 : -1}
                  className={clsx(
                    "scroll-mt-9 border-r border-b px-3 py-2 -outline-offset-2 outline-accent focus:outline-2",
                    line.stored && line.typed && column.key in line.typed && "bg-warn/10",
                    column.key === table.key && "font-medium",
                  )}
                  onFocus={() => arrive(place)}
                  // The first click or tap chooses a cell, and the second edits it.
                  onMouseDown={(event) => {
                    if (document.activeElement !== event.currentTarget || !isEditable(line, column)) return;
                    event.preventDefault();
                    edit();
                  }}
                >
                  <CellContent
                    {...{ line, column, textOf }}
                    problem={problemAt(line, column.key)}
                    onChange={
                      isAt(place) && cursor.editing ? (value) => onType?.(line, { [column.key]: value }) : undefined
                    }
                  />
                </td>
              ))}
              {actionsOf && (
                <td className="border-b py-0.5 text-center whitespace-nowrap" onFocus={() => arrive(columns.length)}>
                  {actionsOf(line, isAt(columns.length) ? 0 : -1)}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
