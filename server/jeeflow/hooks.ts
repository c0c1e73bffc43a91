import type { FlowInput } from "../definition/flow";
import type { Context } from "./context";
import { type Differences, quoted } from "./differences";
import type { Shape } from "./drawing";
import type { Properties } from "./properties";
import { cannotImport } from "./refusals";

function isPersist(interceptor: string): boolean {
  return /(^|\.)PersistPostInterceptor$/i.test(interceptor);
}

/** The interceptors of the flow or of a node. */
export function interceptorsOf(properties: Properties, context: Context): FlowInput["interceptors"] {
  const { node } = properties;
  const before = properties.list("preInterceptors");
  const after = properties.list("postInterceptors").filter((name) => !isPersist(name));
  if (node !== undefined) after.push(...callbacksOf(properties, context));
  if (before.length + after.length === 0) return undefined;

  const also = node === undefined ? "" : " The flow's own interceptors run here too.";
  context.differences.add(
    "EXTENSION",
    `Before publishing, register ${quoted([...before, ...after])} under interceptors.${also}`,
    node,
  );
  return { ...(before.length > 0 && { before }), ...(after.length > 0 && { after }) };
}

/** A missing interceptor stops a flow from being published, where jeeflow ran without a missing callback. */
function callbacksOf(properties: Properties, { differences, isInterceptor }: Context): string[] {
  const callbacks = properties.list("callback");
  for (const name of callbacks) {
    const message = isInterceptor(name)
      ? `The callback "${name}" runs as an interceptor, in the transaction: a throw voids the action.`
      : `The callback "${name}" is left out. To keep it, register it under interceptors and import again.`;
    differences.add("EXTENSION", message, properties.node);
  }
  return callbacks.filter(isInterceptor);
}

/** jeeflow switches a business table on with an interceptor, on the flow or on any node. */
export function businessTableOf(
  top: Properties,
  shapes: Shape[],
  differences: Differences,
): FlowInput["businessTable"] {
  if (
    ![top, ...shapes.map(({ properties }) => properties)].some((properties) =>
      properties.list("postInterceptors").some(isPersist),
    )
  )
    return undefined;
  const table = top.text("relTableName") ?? top.text("name") ?? "";
  if (/^sys_/i.test(table)) throw cannotImport(`"${table}" is a system table, and cannot be its business table`);
  const mode = top.word("persistMode") ?? "ARCHIVE";
  if (mode !== "ARCHIVE" && mode !== "SYNC")
    throw cannotImport(`persistMode is "${mode}", but must be ARCHIVE or SYNC`);
  differences.add(
    "BUSINESS_TABLE",
    `Requests are written to "${table}", which must exist in Assent's database. ` +
      "It gets the form's declared fields and process_status, and no column for each node.",
  );
  return { table, mode };
}
