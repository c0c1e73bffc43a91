import type { UndoBody } from "../../../core/engine/event";
import type { Executor } from "../../../runtime/extensions/executor";
import type { Reply } from "../call-job";
import { readMessage, readOutput, unreadable } from "../output";
import { blocked, type Transport } from "./transport";

class Refused extends Error {}

function refuse(message: string): never {
  throw new Refused(message);
}

/** Hands calls to an executor of `assent.config.ts`, in this process. */
export function executorTransport(executor: Executor | undefined): Transport {
  return {
    async send({ body = "{}", key = "", undoes, replyToken }, { signal, onSend }): Promise<Reply> {
      const context = { key, replyToken, signal, refuse };
      try {
        let result: unknown;
        if (executor && undoes === undefined) {
          onSend();
          result = await executor.process({ input: JSON.parse(body), ...context });
        } else if (executor?.kind === "command" && undoes !== undefined) {
          onSend();
          result = await executor.revert({ ...(JSON.parse(body) as UndoBody), undoes, ...context });
        } else {
          return blocked("NO_EXECUTOR");
        }
        return replyToken ? { outcome: "accepted" } : outputOf(result);
      } catch (error) {
        const message = readMessage(error instanceof Error ? error.message : String(error));
        if (error instanceof Refused) return { outcome: "refused", message: message || "Refused" };
        return { outcome: "unknown", problem: "EXECUTOR_FAILED", message };
      }
    },
  };
}

/** The executor has done its work, even if what it returns is not JSON, such as a `bigint` or an object with a cycle. */
function outputOf(result: unknown): Reply {
  try {
    return readOutput(JSON.stringify(result) ?? "");
  } catch {
    return unreadable("REPLY_UNREADABLE");
  }
}
