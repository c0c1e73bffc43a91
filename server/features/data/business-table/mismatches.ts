// The ways in which a business table can fail to fit a form, in each language.
import { type Wording, wording } from "../../../core/definition/wording";

interface Place {
  table: string;
  column: string;
}

export const switchedOff: Wording = wording(
  "Business tables are off: assent.config.ts names no businessSchema.",
  "业务表功能未开启：assent.config.ts 中没有设置 businessSchema。",
);

export function noTable(table: string): Wording {
  return wording(
    `There is no table ${table}, or its schema is Assent's or PostgreSQL's own.`,
    `表 ${table} 不存在，或它位于 Assent 或 PostgreSQL 自用的 schema 中。`,
  );
}

export function noFieldColumn(table: string, column: string, key: string, isLineItems: boolean): Wording {
  return wording(
    `${table} has no column "${column}" for the field "${key}"${isLineItems ? ", and there is no child table" : ""}.`,
    `表 ${table} 缺少字段“${key}”对应的列“${column}”${isLineItems ? "，也没有对应的子表" : ""}。`,
  );
}

export function noIdColumn(table: string, column: string): Wording {
  return wording(`${table} needs the column "${column}".`, `表 ${table} 必须有“${column}”列。`);
}

export function taken(at: Place, key: string): Wording {
  return ofColumn(at, `is already taken, and cannot also hold the field "${key}"`, `已被占用，不能再存放字段“${key}”`);
}

export function wrongType(at: Place, type: string, wanted: string): Wording {
  return ofColumn(
    at,
    `is ${type}, which cannot hold its values exactly. Use ${wanted}`,
    `类型为 ${type}，无法精确存放其值。请改用 ${wanted}`,
  );
}

export function roundsMoney(at: Place, scale: number, digits: number): Wording {
  return ofColumn(
    at,
    `would round money: it keeps ${scale} of ${digits} decimal places`,
    `会舍入金额：需要 ${digits} 位小数，但只保留 ${scale} 位`,
  );
}

export function rounds(at: Place, key: string, scale: number): Wording {
  return ofColumn(at, `rounds the field "${key}" to ${scale} decimal places`, `会将字段“${key}”舍入到 ${scale} 位小数`);
}

export function refusesBlank(at: Place, key: string): Wording {
  return ofColumn(at, `takes no null, but the field "${key}" may be blank`, `不允许为空，但字段“${key}”可以不填`);
}

export function neverFilled(at: Place): Wording {
  return ofColumn(at, "takes no null, has no default and matches no field", "不允许为空，没有默认值，也没有对应的字段");
}

function ofColumn({ table, column }: Place, en: string, zh: string): Wording {
  return wording(`Column "${column}" of ${table} ${en}.`, `表 ${table} 的“${column}”列${zh}。`);
}
