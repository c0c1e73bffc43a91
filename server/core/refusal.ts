/** Why a call was turned down, in terms that every transport can map to a status. */
export type RefusalKind =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "notFound"
  | "conflict"
  | "unprocessable"
  | "tooLarge"
  | "tooOften"
  | "unavailable";

/** A call that is not allowed. Nothing is written, and the caller may read all of it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: RefusalKind,
    readonly reason: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

type Refuse<Reason> = (reason: Reason, message: string, details?: Record<string, unknown>) => Refusal;

/** Makes a folder's `refusal(reason, message)` from its table of stable reasons. */
export function refusalsOf<Reason extends string>(kinds: Record<Reason, RefusalKind>): Refuse<Reason> {
  return (reason, message, details) => new Refusal(kinds[reason], reason, message, details);
}
