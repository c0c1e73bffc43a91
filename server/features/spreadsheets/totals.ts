import { Exact } from "../../core/definition/decimal";
import { type Cell, isFilled, isNone, tidy } from "../../core/spreadsheet/cell";
import { readNumber } from "../../core/spreadsheet/numbers";
import type { Headings, List } from "./read-list";

type Line = List<Headings>["lines"][number];

const totalWord =
  /^((grand|sub)[- ]?)?(totals?|sum|summe|gesamt|合 ?计|总 ?计|小 ?计|共计|汇总)( ?[:：(（].*| \d+( \p{L}+)?)?$/iu;

/**
 * The lines that sum a list up or comment on it, and are not part of it:
 * - one that begins with a word such as "Total" and otherwise holds only numbers, so a supplier named Total stays;
 * - a rule that is drawn with dashes or the like;
 * - a last line with no key, whose numbers are the sums of those above;
 * - a sentence that stands alone at the end, after an empty row.
 */
export function summaryLines(lines: Line[], keyPlace: number, width: number): Set<Line> {
  const summaries = new Set(lines.filter((line) => isLabelledTotal(line) || isRule(line)));
  let end = lines.length;
  for (; end > 1 && width > 1 && isSentence(lines[end - 1] as Line); end--);
  const [last, note] = [lines[end - 1], lines[end]];
  if (last && note && note.row > last.row + 1) for (const line of lines.slice(end)) summaries.add(line);

  if (last && end > 2 && !isFilled(last.cells[keyPlace])) {
    const above = lines.slice(0, end - 1).filter((line) => !summaries.has(line));
    if (last.cells.every((cell, place) => !isFilled(cell) || isSumOf(cell, above, place))) summaries.add(last);
  }
  return summaries;
}

function isLabelledTotal({ cells }: Line): boolean {
  const first = cells.findIndex(isFilled);
  if (!totalWord.test(`${cells[first]}`.trim())) return false;
  return cells.slice(first + 1).every((cell) => {
    const text = tidy(`${cell}`);
    return !text || isNone(text) || readNumber(text) !== undefined;
  });
}

function isRule({ cells }: Line): boolean {
  return cells.every((cell) => /^\s*(([-=_`~])\2{2,})?\s*$/.test(`${cell}`));
}

function isSentence({ cells }: Line): boolean {
  const [only, ...others] = cells.filter(isFilled);
  return others.length === 0 && /[:：]|\S \S+ \S/.test(`${only}`);
}

function isSumOf(total: Cell, lines: Line[], place: number): boolean {
  return ([".", ","] as const).some((mark) => {
    const read = (cell: Cell = ""): string => {
      const number = typeof cell === "number" ? `${cell}` : readNumber(tidy(cell) || "0", mark);
      return typeof number === "string" ? number : "NaN";
    };
    const sum = lines.reduce((sum, { cells }) => sum.plus(read(cells[place])), new Exact(0));
    return sum.minus(read(total)).abs().lt(0.005);
  });
}
