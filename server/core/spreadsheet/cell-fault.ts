import { Fault, type FormProblem } from "../definition/form-problem";

const messages = {
  ambiguousNumber: "could be {one} or {other}. Say whether the file writes decimals with a point or a comma",
  ambiguousDate: "could be {one} or {other}. Say whether the file puts the day or the month first",
  ambiguousName: "could be any of {names}. Write the one that is meant",
  wrongCurrency: "is not in {currency}",
  spoilt: "is a spreadsheet's error, or a number that it has rounded. Format the column as text, and fill it in again",
};

export type CellFaultCode = keyof typeof messages;

/** Why a cell's text cannot be read, where a form's own `Fault` has no words for it. */
export class CellFault {
  constructor(
    readonly code: CellFaultCode,
    readonly params?: FormProblem["params"],
  ) {}

  get predicate(): string {
    return messages[this.code].replace(/\{(\w+)\}/g, (_, name: string) => String(this.params?.[name]));
  }
}

export function isFault(value: unknown): value is Fault | CellFault {
  return value instanceof Fault || value instanceof CellFault;
}
