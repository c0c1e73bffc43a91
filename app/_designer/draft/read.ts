import { api, type Inputs } from "@/app/_api/trpc";
import type { Flow } from "@/server/core/definition/flow";
import { refusal } from "@/server/core/definition/refusals";
import { readDraft } from "../editing/draft";

/** A flow to edit, from a file or a draft: one of ours however unfinished, or whatever the server can convert. */
export async function editableFlow(source: Inputs["processDefine"]["inspect"]): Promise<Flow> {
  const ours = readDraft(typeof source.content === "string" ? parsed(source.content) : source.content);
  if (ours) return ours;
  const { flow, problems } = await api.processDefine.inspect.mutate(source);
  if (!flow) throw refusal("INVALID_FLOW", problems[0]?.message ?? "", { problems });
  return flow as Flow;
}

/** Text that is not JSON is left for the server to explain. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
