import type { Tx } from "../../db/client/database";

/** Every procedure, called in this process as one person. The API layer adds the members, from its router. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented.
export interface Client {}

/** What application code gets of a transaction. Both members refuse calls once that code has returned. */
export interface TransactionHandle {
  tx: Tx;
  as(username: string): Client;
}
