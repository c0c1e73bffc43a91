export const megabyte = 2 ** 20;

/** Sizes past which a flow or a form is refused. */
export const limits = {
  nodes: 1_000,
  edges: 3_000,
  fields: 300,
  options: 2_000,
  tableRows: 1_000,
  files: 20,
  fileMb: 20,
  fileNameLength: 255,
  textLength: 20_000,
  expressionLength: 2_000,
  expressionDepth: 50,
  jsonDepth: 20,
  approvers: 2_000,
  subprocessDepth: 10,
} as const;
