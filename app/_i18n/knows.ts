/** Whether a table of messages knows one of the server's codes. An extension's or a newer server's may be missing. */
export function knows<Table extends object>(table: Table, code: string | undefined): code is keyof Table & string {
  return code !== undefined && Object.hasOwn(table, code);
}
