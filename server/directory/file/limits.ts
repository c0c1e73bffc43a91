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

/** What a file that is neither Unicode nor xlsx may have been saved in. */
export const encodings = [
  "utf-8",
  "gb18030",
  "big5",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "euc-kr",
  "macintosh",
  "utf-16le",
] as const;
