import type { Event } from "../../core/engine/event";
import type { Config, EndContext } from "../extensions/config";
import type { StoredRequest } from "../transaction/requests";
import type { UnitOfWork } from "../transaction/unit-of-work";
import { runExtension } from "./step-context";

export function hasEndHooks({ onEnd }: Config): boolean {
  return onEnd !== undefined && Object.keys(onEnd).length > 0;
}

/** The outcome that the `onEnd` hooks must be run for, if there are any and this action ended its request. */
export function outcomeForHooks(config: Config, events: Event[]): EndContext["outcome"] | undefined {
  return hasEndHooks(config) ? events.find((event) => event.type === "RequestEnded")?.outcome : undefined;
}

export async function runEndHooks(
  unit: UnitOfWork,
  request: StoredRequest,
  outcome: EndContext["outcome"],
  actor?: string,
): Promise<void> {
  for (const hook of Object.values(unit.runtime.config.onEnd ?? {})) {
    await runExtension(unit, { request, node: undefined, actor }, (context) => hook({ ...context, outcome }));
  }
}
