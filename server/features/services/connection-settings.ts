import type { Tx } from "../../db/client/database";
import type { ConcurrencyLimit } from "../../runtime/jobs/queue";
import { tryUnseal } from "../../runtime/seal";

export type Auth =
  | { type: "basic"; username: string; password: string }
  | { type: "oauth2"; tokenUrl: string; clientId: string; clientSecret: string; scope?: string };

/** How a connection signs in, without its secret. */
export type ShownAuth =
  Omit<Extract<Auth, { type: "basic" }>, "password"> | Omit<Extract<Auth, { type: "oauth2" }>, "clientSecret">;

/** Who may use a connection: flows by name, and designers by username. */
export type Allowed = { flows: string[]; designers: string[] };

/** What comes with each claimed call, as `job.connection`. */
export interface ConnectionSettings {
  baseUrl: string;
  /** Whether the service acts only once on each idempotency key, so that a call may be repeated. */
  honoursKeys: boolean;
  sealedHeaders: string | null;
  auth: ShownAuth | null;
  sealedAuth: string | null;
  ca: string | null;
  allowed: Allowed | null;
  exchange: string | null;
  /** Null unless the connection goes through a broker, and its services reply there. */
  replyQueue: string | null;
}

/** A connection with its secrets in the clear. */
export interface OpenConnection extends Partial<Pick<ConnectionSettings, "ca" | "exchange" | "replyQueue">> {
  baseUrl: string;
  headers: Record<string, string>;
  auth?: Auth;
}

/** The message that tells every process that a connection was saved or removed. */
export const connectionsChanged = "connections";

/** Two installations that share a broker must not take each other's replies. */
const defaultReplyQueue = "(SELECT 'assent.replies.' || left(id::text, 8) FROM installation)";

/** SQL for the `ConnectionSettings` of a row of `connection`. */
const settingsSql = `json_build_object(
  'baseUrl', base_url, 'honoursKeys', honours_keys, 'sealedHeaders', sealed_headers,
  'auth', auth, 'sealedAuth', sealed_auth, 'ca', ca, 'allowed', allowed, 'exchange', exchange,
  'replyQueue', CASE WHEN expects_replies AND base_url !~* '^https?:' THEN coalesce(reply_queue, ${defaultReplyQueue}) END)`;

export const connectionLimit: ConcurrencyLimit = `SELECT name, concurrency, ${settingsSql} FROM connection`;

/** Reads the settings of one connection, or of all. */
export async function readSettings(db: Tx, name?: string): Promise<Map<string, ConnectionSettings>> {
  const sql = `SELECT name, ${settingsSql} AS settings FROM connection WHERE name = coalesce($1, name)`;
  const rows = await db.$queryRawUnsafe<{ name: string; settings: ConnectionSettings }[]>(sql, name ?? null);
  return new Map(rows.map((row) => [row.name, row.settings]));
}

export function isHttp(baseUrl: string): boolean {
  return /^https?:/i.test(baseUrl);
}

/** Unseals a connection. It is undefined if the installation's secret has changed since the connection was saved. */
export function openConnection(secret: string, settings: ConnectionSettings): OpenConnection | undefined {
  const { sealedHeaders, sealedAuth, auth, ...plain } = settings;
  const headers = sealedHeaders ? tryUnseal(secret, sealedHeaders) : "{}";
  const credential = sealedAuth ? tryUnseal(secret, sealedAuth) : "";
  if (headers === undefined || credential === undefined) return undefined;
  return { ...plain, headers: JSON.parse(headers), auth: auth ? withSecret(auth, credential) : undefined };
}

function withSecret(auth: ShownAuth, secret: string): Auth {
  return auth.type === "basic" ? { ...auth, password: secret } : { ...auth, clientSecret: secret };
}
