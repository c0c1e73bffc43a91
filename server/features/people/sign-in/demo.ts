import type { BetterAuthPlugin } from "better-auth";
import { APIError, createAuthEndpoint } from "better-auth/api";
import { z } from "zod";
import type { Runtime } from "../../../runtime/transaction/runtime";
import { username } from "../directory/changes";
import { signIn } from "./session";

/** Lets anyone sign in as anyone. Only the demo installs it. */
export function demoPlugin({ db, directory }: Runtime): BetterAuthPlugin {
  return {
    id: "demo",
    endpoints: {
      demoPeople: createAuthEndpoint("/demo/people", { method: "GET" }, async () => ({
        people: (await directory.recent()).people
          .filter((person) => person.active)
          .map(({ username, name, access, departments }) => ({ username, name, access, department: departments[0] })),
      })),

      demoSignIn: createAuthEndpoint("/demo/sign-in", { method: "POST", body: z.object({ username }) }, async (ctx) => {
        const person = await db.person.findUnique({ where: { username: ctx.body.username, active: true } });
        if (!person)
          throw APIError.from("NOT_FOUND", { code: "PERSON_NOT_FOUND", message: "There is no such person." });
        return signIn(ctx, person);
      }),
    },
  };
}
