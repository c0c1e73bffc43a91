import { getTRPCErrorFromUnknown, initTRPC, type TRPCError } from "@trpc/server";
import { z } from "zod";
import { requireScope, type Scope, scopesFor } from "../auth/scopes";
import type { Person } from "../engine/world";
import { signedIn } from "../runtime/access";
import { currentDirectory } from "../runtime/directory";
import { recall, remember, ticketFor } from "../runtime/idempotency";
import { refusal } from "../runtime/refusals";
import type { Runtime } from "../runtime/runtime";
import { type Loan, transact } from "../runtime/unit";
import { assentError, wireError } from "./errors";
import { checkStorable } from "./storable";

export interface Identity {
  /** The person who acts, or who is acted as. */
  username: string;
  /** Tells apart the ways of signing in, so that one's idempotency keys never meet another's. */
  credential: string;
  /** The id of the session, if that is the credential. */
  session?: string;
  /** What an API key is limited to. */
  scopes?: readonly Scope[];
}

export interface Context {
  runtime: Runtime;
  identity?: Identity;
  /** The `Idempotency-Key` header. */
  idempotencyKey?: string;
  batched?: boolean;
  /** The id of the HTTP request, for the log. */
  reqId?: string;
  loan?: Loan;
  /** Checks the call's credential again, for a subscription that outlasts the first check. */
  authenticate?(): Promise<unknown>;
}

export interface Meta {
  /** The reply holds a secret, so its idempotency record is encrypted. */
  secret?: boolean;
}

/** Pings keep proxies from closing a quiet subscription, and let a browser notice a dead one. */
const sse = { ping: { enabled: true, intervalMs: 20_000 }, client: { reconnectAfterInactivityMs: 45_000 } };

const t = initTRPC.context<Context>().meta<Meta>().create({ errorFormatter: wireError, isDev: false, sse });

export const { router } = t;

export function contextOf(
  runtime: Runtime,
  identity: Identity | undefined,
  { header, batched, reqId }: { header?: string | string[]; batched: boolean; reqId?: string },
): Context {
  return { runtime, identity, idempotencyKey: header?.toString(), batched, reqId };
}

const key = z.string().min(1).max(255);
const keyed = z.object({ idempotencyKey: key.optional() }).optional();

/** Runs `proceed`, and turns whichever way that fails into an `AssentError`. */
async function explained<Result extends { ok: true } | { ok: false; error: TRPCError }>(
  { runtime, reqId }: Context,
  path: string,
  proceed: () => Promise<Result>,
): Promise<Result> {
  try {
    const result = await proceed();
    if (result.ok) return result;
    throw result.error;
  } catch (error) {
    throw assentError(getTRPCErrorFromUnknown(error), runtime.log, { path, reqId });
  }
}

/** Every query and mutation passes through here: one transaction, and for a mutation with a key, one effect. */
const transactional = t.procedure.input(keyed).use(async ({ ctx, type, path, meta, input, getRawInput, next }) => {
  const { runtime, identity, loan } = ctx;
  const raw = await getRawInput();
  checkStorable(raw);
  const sent = withoutKey(raw);
  const key = type === "mutation" ? (input?.idempotencyKey ?? headerKey(ctx)) : undefined;
  const sealed = meta?.secret ?? false;
  const ticket = key && ticketFor(runtime, identity, { key, path, input: sent, sealed });

  try {
    return await transact(
      runtime,
      async (unit) => {
        const onward = { ctx: { unit }, input: undefined, getRawInput: async () => sent };
        const result = await next(onward);
        // tRPC hands a failure back as a value, which would let the transaction commit.
        if (!result.ok) throw result.error;
        if (ticket) remember(unit, ticket, result.data);
        return result;
      },
      { readOnly: type !== "mutation", loan },
    );
  } catch (error) {
    const first = ticket && (await transact(runtime, (unit) => recall(unit, ticket), { readOnly: true, loan }));
    if (!first) throw error;
    // A middleware's result is branded, so that only `next` can make one.
    return { ok: true, data: first.data } as never;
  }
});

export const publicProcedure = t.procedure
  .use(({ ctx, path, next }) => explained(ctx, path, next))
  .concat(transactional);

const identified = t.procedure.use(({ ctx, path, type, next }) =>
  explained(ctx, path, () => {
    if (!ctx.identity) throw refusal("NOT_SIGNED_IN", "Sign in, or send an API key.");
    for (const scope of scopesFor(path, type)) requireScope(ctx.identity, scope);
    return next({ ctx: { username: ctx.identity.username } });
  }),
);

/** Spends no statement on the caller, who is looked up in the directory that the action's own read names. */
export const actionProcedure = identified.concat(transactional);

/** For a subscription, which opens no transaction. */
export const watchProcedure = identified.use(async ({ ctx, next }) =>
  next({ ctx: signedIn(ctx.username, await ctx.runtime.directory.recent()) }),
);

export const memberProcedure = actionProcedure.use(async ({ ctx, next }) =>
  next({ ctx: signedIn(ctx.username, await currentDirectory(ctx.unit)) }),
);

export const designerProcedure = openTo(["designer", "administrator"], "designers and administrators");
export const adminProcedure = openTo(["administrator"], "administrators");

function openTo(levels: Person["access"][], who: string): typeof memberProcedure {
  return memberProcedure.use(({ ctx, next }) => {
    if (!levels.includes(ctx.me.access)) throw refusal("ACCESS_DENIED", `Only ${who} may do this.`);
    return next();
  });
}

function withoutKey(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  const { idempotencyKey: _, ...rest }: { idempotencyKey?: unknown } = input;
  return rest;
}

function headerKey({ idempotencyKey, batched }: Context): string | undefined {
  if (idempotencyKey === undefined) return undefined;
  if (batched) throw refusal("INVALID_INPUT", "In a batch, give each call its own idempotencyKey, not the header.");
  if (!key.safeParse(idempotencyKey).success) {
    throw refusal("INVALID_INPUT", "The Idempotency-Key header must have 1 to 255 characters.");
  }
  return idempotencyKey;
}
