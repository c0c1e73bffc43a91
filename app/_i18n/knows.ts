/**
 * Whether a table of messages has one of the server's codes. A code from an extension or a newer server may be missing.
 */
export function knows<Table extends object>(table: Table, code: string | undefined): code is keyof Table & string {
  return code !== undefined && Object.hasOwn(table, code);
}
