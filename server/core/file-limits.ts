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

export const tooManyBytes = `A file may have at most ${fileLimits.megabytes} MB.`;
