import { Decimal } from "decimal.js";

/** Wide enough that sums and products of form values never round. Only a division can. */
export const Exact = Decimal.clone({ precision: 50, minE: -100 });

const decimalText = /^-?\d{1,40}(\.\d{1,100})?$/;

/** A finite number, or one written out in plain digits. */
export function decimalOf(value: unknown): Decimal | undefined {
  const numeric = typeof value === "string" ? decimalText.test(value) : Number.isFinite(value);
  return numeric ? new Exact(value as string | number) : undefined;
}
