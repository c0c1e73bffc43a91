import type { UndoBody } from "../../core/engine/event";
import type { Executor } from "../../runtime/extensions/executor";
import type { CallJob, Envelope, Reply } from "./call-job";
import { readMessage, readOutput, unreadable } from "./output";

class Refused extends Error {}

function refuse(message: string): never {
  throw new Refused(message);
}

/** Makes one attempt through a registered executor. It never throws. */
export async function runExecutor(
  executor: Executor | undefined,
  callJob: CallJob,
  envelope: Envelope,
): Promise<Reply> {
  const { key, undoes, replyToken, signal } = envelope;
  try {
    let result: unknown;
    if (executor && undoes === undefined) {
      result = await executor.process({ input: JSON.parse(callJob.body), key, replyToken, signal, refuse });
    } else if (executor?.kind === "command" && undoes !== undefined) {
      const body: UndoBody = JSON.parse(callJob.body);
      result = await executor.revert({ ...body, key, undoes, signal, refuse });
    } else {
      return { outcome: "unsent", problem: "NO_EXECUTOR", blocked: true };
    }
    return callJob.repliesLater ? { outcome: "accepted" } : outputOf(result);
  } catch (error) {
    const message = readMessage(error instanceof Error ? error.message : String(error));
    if (error instanceof Refused) return { outcome: "refused", message: message || "Refused" };
    return { outcome: "unknown", problem: "EXECUTOR_FAILED", message };
  }
}

/** The executor has done its work, even if what it returns is not JSON, such as a `bigint` or an object with a cycle. */
function outputOf(result: unknown): Reply {
  try {
    return readOutput(JSON.stringify(result) ?? "");
  } catch {
    return unreadable("REPLY_UNREADABLE");
  }
}
