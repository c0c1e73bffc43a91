import type { Scope } from "./scopes";

/** Who is calling, as their credential proves. */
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
