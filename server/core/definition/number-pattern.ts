import { z } from "zod";
import { ownRules } from "./primitives";

const around = String.raw`(?:[\p{L}\p{N}_./-]|\{(?:YYYY|YY|MM)\})*`;
const counter = /\{(0+)\}/;

/** How a flow numbers its requests, such as `PO-{YYYY}-{0000}`: one counter, with text and parts of the date around it. */
export const numberPattern = z
  .string()
  .trim()
  .max(60)
  .regex(new RegExp(String.raw`^${around}\{0{1,12}\}${around}$`, "u"), ownRules.numberPattern.en);

/** The number at `count`, for a request that is started on `date`. A count that outgrows its zeros takes more digits. */
export function numberAt(pattern: string, date: string, count: number): string {
  return withDate(pattern, date).replace(counter, (_, zeros: string) => `${count}`.padStart(zeros.length, "0"));
}

/**
 * The name of the series that a pattern counts in on a date, such as `po-2027-#`. It leaves out the flow and the width
 * of the counter, so two patterns that could give the same number count together.
 */
export function seriesOf(pattern: string, date: string): string {
  return withDate(pattern, date).replace(counter, "#").toLowerCase();
}

function withDate(pattern: string, date: string): string {
  return pattern
    .replaceAll("{YYYY}", date.slice(0, 4))
    .replaceAll("{YY}", date.slice(2, 4))
    .replaceAll("{MM}", date.slice(5, 7));
}
