// Compiled, and never run: what the types keep out.
import type { Assent } from "assent";
import type { Client } from "assent-client";
import type { Flows } from "./flows.js";

export async function overHttp({ processInstance }: Client<Flows>): Promise<void> {
  // @ts-expect-error The form has no such field.
  await processInstance.startAndExecute.mutate({ flow: "leave", form: { days: 3, raeson: "Rest" } });
  // @ts-expect-error There is no such flow.
  await processInstance.startAndExecute.mutate({ flow: "laeve", form: { days: 3 } });
}

export async function embedded(assent: Assent): Promise<void> {
  // @ts-expect-error There is no such way to submit.
  await assent.as("bob").processTask.execute({ taskId: "1-1", submitType: "MAYBE" });
  // @ts-expect-error There is no such table.
  await assent.transaction(({ tx }) => tx.persons.count());
}
