import type { Tx } from "../../db/client/database";
import type { Prisma } from "../../db/generated/client";

export interface AuditRecord {
  actor: string;
  /** The procedure's name, such as `directory.deactivate`. */
  action: string;
  /** A kind and a name, such as `person:ann`, `flow:leave` or `request:12`. */
  subject: string;
  reason?: string;
  /** Every administrator can read these: no secrets and no form values. */
  details?: Prisma.InputJsonObject;
}

/** Logs an administrative action. The entry commits or rolls back with the action itself. */
export async function audit(tx: Tx, entry: AuditRecord): Promise<void> {
  await tx.auditEntry.createMany({ data: entry });
}
