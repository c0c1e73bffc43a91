import type { StepContext } from "../extensions/config";
import { refusal } from "../refusals";
import { requestView } from "../request-view";
import type { StoredRequest } from "../transaction/requests";
import { shareTransaction } from "../transaction/sharing";
import type { UnitOfWork } from "../transaction/unit-of-work";

export interface Step<Node> {
  request: StoredRequest;
  node: Node;
  actor?: string;
}

/** Runs an extension in the action's transaction. It gets a copy of the request, and so cannot change it. */
export function runExtension<Node extends string | undefined, Result>(
  unit: UnitOfWork,
  { request, node, actor }: Step<Node>,
  extension: (context: Omit<StepContext, "node"> & { node: Node }) => Result | Promise<Result>,
): Promise<Result> {
  const { definition, businessKey, state, directory } = request;
  const { starter, form, steps } = state;
  const flow = { flow: definition.graph.flow.name, version: definition.version };
  const copy = structuredClone({ ...requestView(request), ...flow, starter, businessKey, form, steps });
  return shareTransaction(unit, (handle) =>
    extension({
      ...handle,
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
