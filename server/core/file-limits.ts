export const fileLimits = {
  /** As Base64, this much still fits in one call. */
  megabytes: 5,
  unpackedMegabytes: 64,
  rows: 50_000,
  columns: 256,
  /** The rows times the columns of all of a workbook's sheets. */
  cells: 4_000_000,
};

export const tooManyBytes = `A file may have at most ${fileLimits.megabytes} MB.`;
