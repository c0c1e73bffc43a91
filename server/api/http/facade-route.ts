import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { callTRPCProcedure, getTRPCErrorFromUnknown, TRPCError } from "@trpc/server";
import { excerpt, isRecord } from "../../core/definition/plain-json";
import { fold } from "../../core/engine";
import { parseOrKeep } from "../../core/jeeflow/properties";
import type { Identity } from "../../features/people/keys/identity";
import { refusal as authRefusal } from "../../features/people/keys/refusals";
import { mayActAs } from "../../features/people/keys/scopes";
import type { Auth } from "../../features/people/sign-in/auth";
import { reply } from "../../machine/json-reply";
import { refusal } from "../../runtime/refusals";
import type { Runtime } from "../../runtime/transaction/runtime";
import { actions, facade } from "../facade/actions";
import { type Arguments, badArgument, optional, text } from "../facade/arguments";
import { reqIdOf } from "../log";
import { assentError, wireError } from "../routers/errors";
import { checkStorable } from "../routers/storable";
import { contextOf } from "../routers/trpc";
import { readBody } from "./body";
import { waitForTurn } from "./caller-limit";

export const facadePath = "/wf/";

interface FacadeParts {
  runtime: Runtime;
  auth: Auth;
  /** The sites whose pages may call the facade, with a key. */
  jeeflowOrigins?: string[];
}

const failed = 99_999_999;

export async function serveFacade(
  parts: FacadeParts,
  address: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader("Cache-Control", "no-store");
  admitOrigin(parts, request, response);
  if (request.method === "OPTIONS") return void response.writeHead(204).end();
  if (request.method !== "POST") return void response.writeHead(405, { Allow: "POST" }).end();

  const body = await readBody(request);
  try {
    reply(response, 200, {
      code: 0,
      msg: "成功",
      data: (await perform(parts, address, request, response, body)) ?? null,
    });
  } catch (cause) {
    const error = assentError(getTRPCErrorFromUnknown(cause), parts.runtime.log, {
      path: address,
      reqId: reqIdOf(request),
    });
    const { httpStatus, reason, details } = wireError({ error, path: address }).data;
    // jeeflow answers refusals with HTTP 200. Only 401, 413 and 5xx, which would come from its host, keep their status.
    const status = httpStatus === 401 || httpStatus === 413 || httpStatus >= 500 ? httpStatus : 200;
    reply(response, status, { code: failed, msg: error.message, data: null, reason, details });
  }
}

/**
 * Sets the CORS headers for an allowed origin. Credentials are not allowed, so another site can never use a session.
 */
function admitOrigin({ jeeflowOrigins }: FacadeParts, { headers }: IncomingMessage, response: ServerResponse): void {
  response.setHeader("Vary", "Origin");
  if (!headers.origin || !jeeflowOrigins?.includes(headers.origin)) return;
  response.setHeader("Access-Control-Allow-Origin", headers.origin);
  response.setHeader("Access-Control-Allow-Headers", headers["access-control-request-headers"] ?? "");
  response.setHeader("Access-Control-Max-Age", "600");
}

async function perform(
  { runtime, auth }: FacadeParts,
  address: string,
  request: IncomingMessage,
  response: ServerResponse,
  body: string | Error,
): Promise<unknown> {
  const { headers } = request;
  if (body instanceof Error) throw body;
  const own = await auth.authenticate(headers);
  if (!own) throw refusal("NOT_SIGNED_IN", "Sign in, or send an API key.");
  await waitForTurn({ runtime, request, response }, own, "call");
  const action = actions.get(address);
  if (!action) throw new TRPCError({ code: "NOT_FOUND", message: `There is no action at ${excerpt(address)}.` });

  const sent = body.trim() === "" ? {} : parseOrKeep(body);
  if (!isRecord(sent)) throw badArgument("body", "Send the arguments as a JSON object");
  checkStorable(sent);
  const identity = await operatorOf(auth, headers, own, sent);
  const ctx = contextOf(runtime, identity, {
    header: headers["idempotency-key"],
    batched: false,
    reqId: reqIdOf({ headers }),
  });
  const getRawInput = async (): Promise<Arguments> => sent;
  return callTRPCProcedure({ ...action, router: facade, ctx, getRawInput, signal: undefined, batchIndex: 0 });
}

/** `operator` is the `Assent-Act-As` header by another name. Anyone may name themselves. */
async function operatorOf(
  auth: Auth,
  headers: IncomingHttpHeaders,
  own: Identity,
  sent: Arguments,
): Promise<Identity | undefined> {
  const { success, data: operator } = optional(text).safeParse(sent.operator);
  if (!success) throw badArgument("operator", "Give a username");
  if (operator === undefined || fold(operator) === fold(own.username)) return own;
  if (!mayActAs(own))
    throw authRefusal("CANNOT_ACT_AS", `You are "${own.username}", and may not name another operator.`);
  return auth.authenticate({ ...headers, "assent-act-as": encodeURIComponent(operator) });
}
