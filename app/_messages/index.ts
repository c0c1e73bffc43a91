import { en } from "./en";
import { zhCN } from "./zh-CN";

export type Messages = typeof en;

export const messages = { en, "zh-CN": zhCN } satisfies Record<string, Messages>;
