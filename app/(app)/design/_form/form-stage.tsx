import type { ReactNode } from "react";
import type { StageProps } from "../_draft/stage";

export function FormStage({ flow }: StageProps): ReactNode {
  return flow.form.map((field) => <p key={field.key}>{field.label}</p>);
}
