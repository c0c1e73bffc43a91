import { tableLimits } from "./definition/data-table";

/** Sizes past which a spreadsheet is refused. */
export const fileLimits = {
  /** A file of this size still fits in one API call once it is encoded as Base64. */
  megabytes: 5,
  unpackedMegabytes: 64,
  rows: 50_000,
  columns: 256,
  /** The rows times the columns of all of a workbook's sheets. */
  cells: 4_000_000,
};

export type FileLimits = typeof fileLimits;

/** A table's files may be larger, and the procedures that take them accept a larger body. */
export const tableFileLimits: FileLimits = {
  megabytes: 28,
  unpackedMegabytes: 200,
  rows: tableLimits.rows,
  columns: 256,
  cells: 4_000_000,
};
