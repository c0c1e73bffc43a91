import { limits } from "../../core/definition/limits";
import { storableText } from "../../core/definition/plain-json";
import type { Json } from "../../core/definition/primitives";
import type { Reply } from "./call-job";

export const maxReplyBytes = 1024 * 1024;
const maxMessageLength = 500;
/** Masking anything shorter would garble ordinary replies. */
const shortestSecret = 8;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** A number beyond 2^53 has 16 digits or more, or an exponent. */
const mayBeInexact = /\d(?:\d{15}|[eE])/;

type Applied = Extract<Reply, { outcome: "applied" }>;

/** The reply for a call that succeeded but whose output cannot be stored. It still counts as applied. */
export function unreadable(problem: "REPLY_TOO_LARGE" | "REPLY_UNREADABLE"): Applied {
  return { outcome: "applied", output: null, unreadable: true, problem };
}

/** Reads the JSON text of a success into a value that can be stored. `secrets` that it echoes are masked. */
export function readOutput(text: string, secrets: readonly string[] = [], maxBytes = maxReplyBytes): Applied {
  if (Buffer.byteLength(text) > maxBytes) return unreadable("REPLY_TOO_LARGE");
  if (text.trim() === "") return { outcome: "applied", output: null };
  try {
    return { outcome: "applied", output: storable(parseExactly(text), secrets, limits.jsonDepth) };
  } catch {
    return unreadable("REPLY_UNREADABLE");
  }
}

/** Like `JSON.parse`, but gives a number that would lose digits as a string. */
export function parseExactly(text: string): Json {
  // This comes first even if its result is not used, since `stringOrNumber` is only safe on valid JSON.
  const value: Json = JSON.parse(text);
  return mayBeInexact.test(text) ? JSON.parse(text.replace(stringOrNumber, quoteIfInexact)) : value;
}

/** The texts to mask in a reply: each of `values`, and each word of one, such as the token in `Bearer <token>`. */
export function secretsIn(values: (string | undefined)[]): string[] {
  const texts = values.flatMap((value) => (value ? [value, ...value.split(" ")] : []));
  return [...new Set(texts)].filter((text) => text.length >= shortestSecret);
}

/** The start of a service's error text, with secrets masked and unstorable characters replaced. */
export function readMessage(text: string, secrets: readonly string[] = []): string {
  return storableText(masked(text, secrets).trim().slice(0, maxMessageLength));
}

/**
 * Turns a number beyond 2^53 into a string. A 64-bit id that lost its last digits would make the undo name another
 * record.
 */
function quoteIfInexact(token: string): string {
  return Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER ? `"${token}"` : token;
}

function storable(value: Json, secrets: readonly string[], depth: number): Json {
  if (typeof value === "string") return storableText(masked(value, secrets));
  if (value === null || typeof value !== "object") return value;
  if (depth === 0) throw new RangeError("The reply is nested too deeply");
  if (Array.isArray(value)) return value.map((item) => storable(item, secrets, depth - 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      storableText(masked(key, secrets)),
      storable(item, secrets, depth - 1),
    ]),
  );
}

function masked(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
}
