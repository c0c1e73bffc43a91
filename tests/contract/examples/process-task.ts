import { taskOf } from "../../support/office";
import type { Examples } from "../example";

export const processTask: Examples<"processTask"> = {
  execute: async ({ task }) => ({ as: "bob", input: { taskId: await task(), submitType: "AGREE", copyTo: ["zed"] } }),
  async executeMany({ task }) {
    const tasks = [
      { taskId: await task(), submitType: "AGREE" as const },
      { taskId: await task(), submitType: "REJECT" as const },
    ];
    return { as: "bob", input: { tasks } };
  },
  transfer: async ({ task }) => ({ as: "bob", input: { taskId: await task(), to: "zed" } }),
  addSign: async ({ task }) => ({ as: "bob", input: { taskId: await task(), users: ["zed"], position: "before" } }),
  consult: async ({ task }) => ({ as: "bob", input: { taskId: await task(), users: ["zed"] } }),
  addCandidate: async ({ task }) => ({ as: "bob", input: { taskId: await task(), users: ["zed"] } }),
  surrogate: async ({ task }) => ({ as: "bob", input: { taskId: await task(), users: ["zed"] } }),
  removeTaskActor: async ({ task }) => ({ input: { taskId: await task(), users: ["dan"] } }),
  claim: async ({ task }) => ({ as: "bob", input: { taskId: await task() } }),
  async release({ assent, task }) {
    const input = { taskId: await task() };
    await assent.as("bob").processTask.claim(input);
    return { as: "bob", input };
  },
  async takeBack({ request, decide }) {
    const started = await request();
    await decide("bob", started);
    return { as: "bob", input: { taskId: taskOf("bob", started) } };
  },
};
