import { z } from "zod";
import { name } from "../../core/definition/primitives";
import { inputRules } from "../../core/input-rules";
import { type Edit, mergeEdit } from "../../runtime/edits";
import { hurryConnection } from "../../runtime/jobs/queue";
import { seal } from "../../runtime/seal";
import type { UnitOfWork } from "../../runtime/transaction/unit-of-work";
import { refusal } from "./refusals";

const defaultConcurrency = 20;
const ownHeaders =
  /^(assent-.*|idempotency-key|content-(type|length|encoding)|host|connection|keep-alive|transfer-encoding|upgrade|expect|__proto__)$/i;

export const connectionSchema = z.strictObject({
  name,
  baseUrl: z
    .url({ protocol: /^https?$/ })
    .max(2_000)
    .refine((url) => !/[?#]/.test(url), inputRules.baseUrlQuery.en)
    .refine((url) => !URL.canParse(url) || !hasCredentials(new URL(url)), inputRules.baseUrlCredentials.en),
  /** Left out, the headers stay as they are. They must be given again if the origin changes. */
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, inputRules.headerName.en),
      z
        .string()
        .trim()
        .regex(/^[ -~]{1,8000}$/, inputRules.headerValue.en),
    )
    .refine((headers) => Object.keys(headers).length <= 20, inputRules.headerCount.en)
    .refine((headers) => !Object.keys(headers).some((key) => ownHeaders.test(key)), inputRules.ownHeader.en)
    .optional(),
  concurrency: z.int().min(1).max(1_000).optional(),
  /** Whether the service acts only once on each idempotency key. Left out, it stays as it is, or else is true. */
  honoursKeys: z.boolean().optional(),
});

export interface ConnectionView {
  name: string;
  baseUrl: string;
  headerNames: string[];
  concurrency: number;
  honoursKeys: boolean;
}

const shown = { name: true, baseUrl: true, headerNames: true, concurrency: true, honoursKeys: true } as const;

export function listConnections({ tx }: UnitOfWork): Promise<ConnectionView[]> {
  return tx.connection.findMany({ select: shown, orderBy: { name: "asc" } });
}

export async function saveConnection(
  { tx, runtime }: UnitOfWork,
  { isNew, ...edit }: z.infer<typeof connectionSchema> & Edit & { isNew?: boolean },
): Promise<ConnectionView> {
  await tx.$executeRaw`LOCK TABLE connection IN SHARE ROW EXCLUSIVE MODE`;
  const old = await tx.connection.findUnique({ where: { name: edit.name } });
  if (old && isNew) throw refusal("CONNECTION_NAME_TAKEN", `There is already a connection named "${old.name}".`);
  const { name, baseUrl, headers, concurrency, honoursKeys } = mergeEdit(edit, old);
  // Nobody may learn stored secrets by pointing the connection at a server of their own.
  if (!headers && old?.headerNames.length && new URL(old.baseUrl).origin !== new URL(baseUrl).origin) {
    throw refusal("CONNECTION_HEADERS_NEEDED", "Give the headers again for another origin, or {} for none.");
  }
  const data = {
    baseUrl,
    headerNames: headers ? Object.keys(headers) : (old?.headerNames ?? []),
    sealedHeaders: headers ? seal(runtime.secret, JSON.stringify(headers)) : (old?.sealedHeaders ?? null),
    concurrency: concurrency ?? old?.concurrency ?? defaultConcurrency,
    honoursKeys,
  };
  await hurryConnection(tx, name);
  return tx.connection.upsert({ where: { name }, create: { name, ...data }, update: data, select: shown });
}

export async function removeConnection({ tx }: UnitOfWork, name: string): Promise<void> {
  const { count } = await tx.connection.deleteMany({ where: { name } });
  if (count === 0) throw refusal("CONNECTION_NOT_FOUND", `There is no connection named "${name}".`);
  const calls = await tx.job.count({ where: { connection: name } });
  if (calls > 0) throw refusal("CONNECTION_IN_USE", `Calls through "${name}" are still under way.`, { calls });
}

export function hasCredentials({ username, password }: URL): boolean {
  return username !== "" || password !== "";
}
