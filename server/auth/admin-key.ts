import { timingSafeEqual } from "node:crypto";
import { unescape as percentDecoded } from "node:querystring";
import type { Identity } from "../routers/trpc";
import type { Runtime } from "../runtime/runtime";
import { builtIn } from "./built-in";
import { digest } from "./digest";
import { refusal } from "./refusals";

const credential = "admin-key";

/** Whom a call that sent a key acts as. */
export async function identifyKey(
  { directory }: Runtime,
  adminKey: string | undefined,
  sent: string,
  actAs: string | undefined,
): Promise<Identity> {
  // Digests have one length, which a constant-time comparison needs.
  if (!adminKey || !timingSafeEqual(Buffer.from(digest(sent)), Buffer.from(digest(adminKey)))) {
    throw refusal("UNKNOWN_KEY", "The key in the Authorization header is not valid.");
  }
  if (actAs === undefined) return { username: builtIn.username, credential };

  // Node reads a header's bytes as Latin-1. Names arrive as UTF-8, percent-encoded where a client must.
  const username = percentDecoded(Buffer.from(actAs, "latin1").toString());
  let person = (await directory.recent()).person(username);
  if (!person?.active) {
    // Another process may have added them a moment ago.
    directory.expire();
    person = (await directory.recent()).person(username);
  }
  if (!person?.active)
    throw refusal("CANNOT_ACT_AS", `Assent-Act-As names "${username}", who is not an active person.`);
  return { username: person.username, credential };
}
