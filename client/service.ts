import { createHash } from "node:crypto";
import type { Pool, PoolClient } from "pg";

/** Run this once in the service's database. Delete a row only when its call can no longer be retried or undone. */
export const callTableSql = `
  CREATE TABLE IF NOT EXISTS assent_call (
    key text PRIMARY KEY,
    fingerprint text,
    status integer NOT NULL,
    body text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
  )`;

export interface ServiceRequest {
  /** With lower-case names, as Node gives them. */
  headers: Record<string, string | string[] | undefined>;
  /** The parsed JSON. */
  body: unknown;
}

export interface ServiceReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export interface Call {
  /** The open transaction. What the handler writes here commits together with the record of its reply. */
  db: PoolClient;
  input: unknown;
  key: string;
  /** Rolls back the handler's writes and turns the call down, by default with 422. */
  refuse: (message: string, status?: number) => never;
}

export interface Undo<Output> extends Call {
  /** What `process` returned, even if that reply never reached Assent. */
  output: Output;
  cause: { reason: string; node?: string; message?: string };
  /** What earlier undos left. Return `{ hints }` to add to them. */
  hints: Record<string, unknown>;
}

export interface Handlers<Output> {
  process(call: Call): Promise<Output>;
  /** Runs only for a call that `process` applied. */
  revert?(undo: Undo<Output>): Promise<unknown>;
}

/** Rejects if the handler or the database fails. Nothing is saved then: answer 500, and Assent will try again. */
export type Endpoint = (request: ServiceRequest) => Promise<ServiceReply>;

interface Result {
  status: number;
  body: string;
}

/** A row with no fingerprint marks a call whose undo arrived first. If the call still arrives, it is refused. */
type Stored = Result & { fingerprint: string | null };

/** Stored in place of 200 once a call is undone. Its row keeps the output, which the step's further undos are given. */
const undone = 205;

/** Makes a command and its undo take effect at most once each, however often and in whatever order they arrive. */
export function idempotent<Output>(pool: Pool, handlers: Handlers<Output>): { process: Endpoint; revert: Endpoint } {
  return {
    process: (request) =>
      once(pool, request, "idempotency-key", (db, key) =>
        run(db, () => handlers.process({ db, key, input: request.body, refuse })),
      ),

    revert: (request) =>
      once(pool, request, "assent-undoes", async (db, key, callKey) => {
        const call = await find(db, callKey);
        if (!call)
          await store(db, callKey, { ...problem(410, "This call was undone before it came."), fingerprint: null });
        if (call?.status !== 200 && call?.status !== undone) return { status: 200, body: "null" };

        const { input, cause, hints = {} } = request.body as Undo<Output>;
        return run(db, async () => {
          await db.query("UPDATE assent_call SET status = $2 WHERE key = $1", [callKey, undone]);
          return handlers.revert?.({ db, key, input, output: JSON.parse(call.body), cause, hints, refuse });
        });
      }),
  };
}

async function once(
  pool: Pool,
  { headers, body }: ServiceRequest,
  callHeader: "idempotency-key" | "assent-undoes",
  work: (db: PoolClient, key: string, callKey: string) => Promise<Result>,
): Promise<ServiceReply> {
  const key = keyIn(headers["idempotency-key"]);
  const callKey = keyIn(headers[callHeader]);
  if (!key || !callKey) {
    return reply(problem(400, `The header ${key ? callHeader : "idempotency-key"} needs 1 to 255 characters.`));
  }
  const fingerprint = createHash("sha256")
    .update(JSON.stringify(body ?? null))
    .digest("hex");

  return inTransaction(pool, async (db) => {
    // A call and its undo take the same lock, so that they never run at the same time.
    const lock = await db.query("SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0)) AS taken", [callKey]);
    if (!lock.rows[0].taken) return reply(problem(409, "This call is still being processed."));

    const first = await find(db, key);
    if (first?.fingerprint && first.fingerprint !== fingerprint) {
      return reply(problem(422, "This key was used with another body."));
    }
    if (first) {
      const replay = first.status === undone ? problem(410, "This call has been undone.") : first;
      return reply(replay, { "idempotent-replayed": "true", "assent-replay-age-ms": `${first.ageMs}` });
    }

    const result = await work(db, key, callKey);
    // A call's refusal is stored, or a delayed duplicate could still apply. An undo's refusal is not stored, because
    // Assent retries the undo under the same key.
    if (succeeded(result) || callHeader === "idempotency-key") await store(db, key, { ...result, fingerprint });
    // Without this header, Assent would take a 403 or a 404 for a fault in the set-up.
    return reply(result, succeeded(result) ? {} : { "assent-refused": "true" });
  });
}

class Refused extends Error {
  constructor(readonly result: Result) {
    super(result.body);
  }
}

function refuse(message: string, status = 422): never {
  // Assent retries every other status, and each retry would get the same stored refusal.
  if (!(status >= 400 && status < 500) || [408, 409, 429].includes(status)) {
    throw new RangeError(`A refusal's status is 4xx, and not 408, 409 or 429. Got ${status}.`);
  }
  throw new Refused(problem(status, message));
}

async function run(db: PoolClient, handler: () => Promise<unknown>): Promise<Result> {
  await db.query("SAVEPOINT handler");
  try {
    return { status: 200, body: JSON.stringify((await handler()) ?? null) };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    await db.query("ROLLBACK TO SAVEPOINT handler");
    return error.result;
  }
}

async function inTransaction<Value>(pool: Pool, work: (db: PoolClient) => Promise<Value>): Promise<Value> {
  // An `error` event with no listener ends the process, so one is added before any `await`. The next query fails anyway.
  const ignore = (): void => {};
  const db = await new Promise<PoolClient>((resolve, reject) =>
    pool.connect((error, client) => (error || !client ? reject(error) : resolve(client.on("error", ignore)))),
  );
  try {
    await db.query("BEGIN");
    const value = await work(db);
    await db.query("COMMIT");
    return value;
  } catch (error) {
    await db.query("ROLLBACK").catch(ignore);
    throw error;
  } finally {
    db.off("error", ignore);
    db.release();
  }
}

async function find(db: PoolClient, key: string): Promise<(Stored & { ageMs: number }) | undefined> {
  const select = `
    SELECT fingerprint, status, body, floor(extract(epoch FROM clock_timestamp() - created_at) * 1000)::float8 AS "ageMs"
    FROM assent_call WHERE key = $1`;
  return (await db.query(select, [key])).rows[0];
}

async function store(db: PoolClient, key: string, { fingerprint, status, body }: Stored): Promise<void> {
  const insert = "INSERT INTO assent_call (key, fingerprint, status, body) VALUES ($1, $2, $3, $4)";
  await db.query(insert, [key, fingerprint, status, body]);
}

/** The IETF draft quotes the key, and most senders do not. */
function keyIn(header: string | string[] | undefined): string | undefined {
  const key = `${header ?? ""}`.replace(/^"(.*)"$/, "$1");
  return /^[ -~]{1,255}$/.test(key) ? key : undefined;
}

function succeeded({ status }: Result): boolean {
  return status === 200;
}

function problem(status: number, detail: string): Result {
  return { status, body: JSON.stringify({ status, detail }) };
}

function reply(result: Result, headers: Record<string, string> = {}): ServiceReply {
  const type = succeeded(result) ? "application/json" : "application/problem+json";
  return { status: result.status, headers: { "content-type": type, ...headers }, body: result.body };
}
