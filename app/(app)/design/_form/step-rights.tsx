import type { ReactNode } from "react";
import type { StageProps } from "../_draft/stage";

export function StepRights(_: Pick<StageProps, "flow" | "update"> & { nodeId: string }): ReactNode {
  return null;
}
