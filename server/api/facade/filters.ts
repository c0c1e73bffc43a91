import { fold } from "../../core/engine";
import type { Comparison } from "../../features/requests/lists/comparison";
import { type Arguments, badArgument, list, text } from "./arguments";

/** One `m_` argument, or one end of a `BT`. Its column has an alias, as in `t.createTime`. */
export interface JeeflowFilter {
  argument: string;
  column: string;
  is: Comparison["is"];
  values: string[];
}

export type ColumnValue = string | number | null;

const operators = new Map<string, Comparison["is"]>([
  ["EQ", "in"],
  ["IN", "in"],
  ["NE", "notIn"],
  ["NIN", "notIn"],
  ["GT", "above"],
  ["GE", "atLeast"],
  ["LT", "below"],
  ["LE", "atMost"],
  ["LIKE", "contains"],
  ["LLIKE", "endsWith"],
  ["RLIKE", "startsWith"],
]);

export function filtersOf(sent: Arguments): JeeflowFilter[] {
  return Object.entries(sent).flatMap(([argument, value]): JeeflowFilter[] => {
    if (!argument.startsWith("m_") || value === null || value === "") return [];
    const [, alias = "t", given = "", name] = argument.match(/^m_(?:(t|pi|pd)_)?([a-zA-Z]+)_(\w+)$/) ?? [];
    const operator = given.toUpperCase();
    const is = operators.get(operator);
    if (!is && operator !== "BT") {
      throw badArgument(argument, `A filter is m_<OP>_<column>, where OP is ${[...operators.keys()].join(", ")} or BT`);
    }
    const column = columnOf(`${alias}.${name}`);
    const takesList = !is || operator.endsWith("IN");
    const read = takesList ? list.safeParse(value) : text.transform((one) => [one]).safeParse(value);
    if (!read.success) throw badArgument(argument, takesList ? "Give a list" : "Give one value");
    const values = read.data;
    if (values.length === 0) return [];
    if (is) return [{ argument, column, is, values }];

    if ([value].flat().join().split(",").filter(Boolean).length !== 2)
      throw badArgument(argument, "BT takes two values");
    return [
      { argument, column, is: "atLeast", values: values.slice(0, 1) },
      { argument, column, is: "atMost", values: values.slice(-1) },
    ];
  });
}

/** Reads `t.update_time desc, id`. */
export function orderOf(orderBy = ""): { column: string; descending: boolean }[] {
  return (orderBy ? orderBy.split(",") : []).map((term) => {
    const [, column, direction = ""] = term.trim().match(/^([\w.]+)(?: +(asc|desc))?$/i) ?? [];
    if (!column) throw badArgument("orderBy", 'Give columns with a direction, such as "t.create_time desc"');
    return { column: columnOf(column), descending: direction.toLowerCase() === "desc" };
  });
}

export function unknownColumn(argument: string, column: string, known: string[]): Error {
  return badArgument(argument, `This list cannot do that with ${column}, only with ${known.join(", ")}`);
}

/** Applies a filter to a value in memory, as the database would. */
export function holds({ argument, is, values }: JeeflowFilter, value: ColumnValue): boolean {
  if (value === null) return false;
  if (typeof value === "number" && values.some((each) => !/^\d+$/.test(each))) {
    throw badArgument(argument, "Give a whole number");
  }
  if (is === "contains" || is === "startsWith" || is === "endsWith") {
    return values.some((each) => fold(`${value}`)[is === "contains" ? "includes" : is](fold(each)));
  }
  const signs = values.map((each) => compare(value, typeof value === "number" ? Number(each) : each));
  if (is === "notIn") return !signs.includes(0);
  const wanted = { in: [0], above: [1], atLeast: [0, 1], below: [-1], atMost: [-1, 0] }[is];
  return signs.some((sign) => wanted.includes(sign));
}

export function compare(one: ColumnValue, other: ColumnValue): number {
  if (one === other) return 0;
  return one === null || (other !== null && one < other) ? -1 : 1;
}

function columnOf(name: string): string {
  const camel = name.replace(/_([a-z])/g, (_, initial: string) => initial.toUpperCase());
  return camel.includes(".") ? camel : `t.${camel}`;
}
