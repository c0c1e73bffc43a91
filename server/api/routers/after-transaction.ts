export class AfterTransaction {
  constructor(readonly work: () => Promise<unknown>) {}
}

/**
 * For a query that calls a service. Its resolver checks the caller's rights and reads what it needs, and returns this.
 * `work` then runs once the transaction has ended, and gives the query's result. It must not use `ctx.unit`.
 */
export function afterTransaction<Result>(work: () => Promise<Result>): Result {
  return new AfterTransaction(work) as Result;
}
