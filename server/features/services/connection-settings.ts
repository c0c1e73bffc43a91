import type { ConcurrencyLimit } from "../../runtime/jobs/queue";
import { tryUnseal } from "../../runtime/seal";

export type Auth =
  | { type: "basic"; username: string; password: string }
  | { type: "oauth2"; tokenUrl: string; clientId: string; clientSecret: string; scope?: string };

/** How a connection signs in, without its secret. */
export type ShownAuth =
  Omit<Extract<Auth, { type: "basic" }>, "password"> | Omit<Extract<Auth, { type: "oauth2" }>, "clientSecret">;

/** What comes with each claimed call, as `job.connection`. */
export interface ConnectionSettings {
  baseUrl: string;
  /** Whether the service acts only once on each idempotency key, so that a call may be repeated. */
  honoursKeys: boolean;
  sealedHeaders: string | null;
  auth: ShownAuth | null;
  sealedAuth: string | null;
  ca: string | null;
}

/** A connection with its secrets in the clear. */
export interface OpenConnection {
  baseUrl: string;
  headers: Record<string, string>;
  auth?: Auth;
  ca?: string | null;
}

/** SQL for the `ConnectionSettings` of a row of `connection`. */
export const settingsSql = `json_build_object(
  'baseUrl', base_url, 'honoursKeys', honours_keys, 'sealedHeaders', sealed_headers,
  'auth', auth, 'sealedAuth', sealed_auth, 'ca', ca)`;

export const connectionLimit: ConcurrencyLimit = `SELECT name, concurrency, ${settingsSql} FROM connection`;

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
