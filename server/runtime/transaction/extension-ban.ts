import type { Tx } from "../../db/client/database";
import type { UnitOfWork } from "./unit-of-work";

const banned = new WeakSet<Tx>();

/** Thrown in place of running an extension, in a transaction that allows none. */
export class ExtensionBanned extends Error {}

/** For a transaction that several jobs share: extension code may be slow, and must not run again if another job fails. */
export function banExtensions({ tx }: UnitOfWork): void {
  banned.add(tx);
}

export function checkExtensionsAllowed({ tx }: UnitOfWork): void {
  if (banned.has(tx)) throw new ExtensionBanned("Extension code needs a transaction of its own");
}
