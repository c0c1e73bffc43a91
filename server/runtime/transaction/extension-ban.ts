import type { Tx } from "../../db/client/database";
import type { UnitOfWork } from "./unit-of-work";

const banned = new WeakSet<Tx>();

/** Thrown in place of running an extension, in a transaction that allows none. */
export class ExtensionBanned extends Error {}

/**
 * Forbids extension code in a transaction that several jobs share. That code may be slow, and it would run a second
 * time if another job's failure rolled the transaction back.
 */
export function banExtensions({ tx }: UnitOfWork): void {
  banned.add(tx);
}

export function checkExtensionsAllowed({ tx }: UnitOfWork): void {
  if (banned.has(tx)) throw new ExtensionBanned("Extension code needs a transaction of its own");
}
