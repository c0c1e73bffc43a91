import { getTRPCErrorFromUnknown, initTRPC, type TRPCError, type TRPCProcedureType } from "@trpc/server";
import { requireScope, type Scope, scopesFor } from "../auth/scopes";
import type { Person } from "../engine/world";
import { signedIn } from "../runtime/access";
import { currentDirectory } from "../runtime/directory";
import { recall, remember, ticketFor } from "../runtime/idempotency";
import { refusal } from "../runtime/refusals";
import type { Runtime } from "../runtime/runtime";
import { type Loan, transact, type Unit } from "../runtime/unit";
import { assentError, wireError } from "./errors";
import { headerKey, type keyed, keyIn, withoutKey } from "./idempotency-key";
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

type Outcome = { ok: true; data: unknown } | { ok: false; error: TRPCError };

interface Call {
  ctx: Context;
  type: TRPCProcedureType;
  path: string;
  meta: Meta | undefined;
  getRawInput(): Promise<unknown>;
}

/** Turns whichever way `proceed` fails into an `AssentError`. */
async function explained<Result extends Outcome>({ ctx, path }: Call, proceed: () => Promise<Result>): Promise<Result> {
  try {
    const result = await proceed();
    if (result.ok) return result;
    throw result.error;
  } catch (error) {
    throw assentError(getTRPCErrorFromUnknown(error), ctx.runtime.log, { path, reqId: ctx.reqId });
  }
}

function callerOf({ ctx: { identity }, path, type }: Call): string {
  if (!identity) throw refusal("NOT_SIGNED_IN", "Sign in, or send an API key.");
  for (const scope of scopesFor(path, type)) requireScope(identity, scope);
  return identity.username;
}

/** Every query and mutation passes through here: one transaction, and for a mutation with a key, one effect. */
async function transactional<Result extends Outcome>(
  { ctx, type, path, meta, getRawInput }: Call,
  next: (unit: Unit, input: Pick<Call, "getRawInput">) => Promise<Result>,
): Promise<Result> {
  const { runtime, identity, loan } = ctx;
  const raw = await getRawInput();
  const ownKey = keyIn(raw);
  checkStorable(raw);
  const sent = withoutKey(raw);
  const key = type === "mutation" ? (ownKey ?? headerKey(ctx)) : undefined;
  const ticket = key && ticketFor(runtime, identity, { key, path, input: sent, sealed: meta?.secret ?? false });

  try {
    return await transact(
      runtime,
      async (unit) => {
        const result = await next(unit, { getRawInput: async () => sent });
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
}

// tRPC copies a call's options four times for each middleware, so an action has just one, which reads the key itself.
const keyedProcedure = t.procedure as unknown as ReturnType<typeof t.procedure.input<typeof keyed>>;

export const publicProcedure = keyedProcedure.use((call) =>
  explained(call, () => transactional(call, (unit, input) => call.next({ ctx: { unit }, ...input }))),
);

/** Spends no statement on the caller, who is looked up in the directory that the action's own read names. */
export const actionProcedure = keyedProcedure.use((call) =>
  explained(call, () => {
    const username = callerOf(call);
    return transactional(call, (unit, input) => call.next({ ctx: { unit, username }, ...input }));
  }),
);

/** For a subscription, which opens no transaction. */
export const watchProcedure = t.procedure.use((call) =>
  explained(call, async () => call.next({ ctx: signedIn(callerOf(call), await call.ctx.runtime.directory.recent()) })),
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
