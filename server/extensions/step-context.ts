import { lend } from "../runtime/lending";
import { refusal } from "../runtime/refusals";
import { requestView } from "../runtime/request-view";
import type { StoredRequest } from "../runtime/requests";
import type { Unit } from "../runtime/unit";
import type { StepContext } from "./config";

export interface Step {
  request: StoredRequest;
  node: string;
  actor?: string;
}

/** Runs an extension in the action's transaction. It gets a copy of the request, and so cannot change it. */
export function consult<Result>(
  unit: Unit,
  { request, node, actor }: Step,
  extension: (context: StepContext) => Result | Promise<Result>,
): Promise<Result> {
  const { definition, businessKey, state, directory } = request;
  const { starter, form, steps } = state;
  const flow = { flow: definition.graph.flow.name, version: definition.version };
  const copy = structuredClone({ ...requestView(request), ...flow, starter, businessKey, form, steps });
  return lend(unit, (lent) =>
    extension({
      ...lent,
      request: copy,
      node,
      actor,
      directory,
      refuse(message) {
        throw refusal("REFUSED_BY_RULE", message, { node });
      },
    }),
  );
}
