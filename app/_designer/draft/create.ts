import { useRouter } from "next/navigation";
import { type Intent, useIntent } from "@/app/_api/intent";
import { api, type Inputs } from "@/app/_api/trpc";
import type { FlowInput } from "@/server/core/definition/flow";

/** The input that saves a flow as a draft. A draft needs a name and a title, so blank ones get a placeholder. */
export function asDraft(content: FlowInput): Inputs["processDesign"]["save"] {
  const listed = (text: string | undefined, length: number): string => text?.trim().slice(0, length) ?? "";
  const name = listed(content.name, 200) || "…";
  return { name, title: listed(content.title, 500) || name, category: listed(content.category, 500) || null, content };
}

/** Makes a draft of a flow, and opens it. `baseId` is the version that it continues, by default the live one. */
export function useNewDraft<Input>(
  flowOf: (input: Input) => FlowInput | Promise<FlowInput>,
  baseId?: string | null,
): Intent<Input, { id: string }> {
  const router = useRouter();
  return useIntent<Input, { id: string }>(
    async (input, key) => api.processDesign.save.mutate({ ...asDraft(await flowOf(input)), baseId, ...key }),
    ({ id }) => router.push(`/design/${id}`),
  );
}
