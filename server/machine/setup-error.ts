/** Something that the person starting Assent must put right. Its message is shown alone, without a stack. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

export function messageOf(error: unknown): string {
  // A host with several addresses fails once for each, under an empty message.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
