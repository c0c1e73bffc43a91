import type { FlowInput } from "../definition/flow";
import { access } from "./access";
import { contract } from "./contract";
import { expenses } from "./expenses";
import { leave } from "./leave";
import { purchase } from "./purchase";

export interface Template {
  id: string;
  flows: Record<"en" | "zh-CN", FlowInput>;
}

/** The flows that a designer can start from, and that the demo runs. */
export const templates: Template[] = [leave, expenses, purchase, contract, access].map((write) => {
  const en = write((english) => english);
  return { id: en.name, flows: { en, "zh-CN": write((_, chinese) => chinese) } };
});
