import { createTRPCClient, TRPCClientError } from "@trpc/client";
import { observable } from "@trpc/server/observable";
import { expect, test } from "vitest";
import { reuseKeysLink } from "./mutation-links";
import { canChange } from "./refresh";

/** The keys that reach the server for these calls, of which the nth is given the key "n". */
async function keysSent(...calls) {
  const keys = [];
  const server =
    () =>
    ({ op }) =>
      observable((observer) => {
        const { reply } = calls[keys.push(op.input.idempotencyKey) - 1];
        if (reply === "lost") observer.error(new TRPCClientError("Failed to fetch"));
        else if (reply === "done") observer.next({ result: { data: null } });
      });
  const client = createTRPCClient({ links: [reuseKeysLink(), server] });
  for (const [index, { enabled, reply }] of calls.entries()) {
    const sent = client.processDefine.upAndDown.mutate({ id: 1, enabled, idempotencyKey: `${index}` });
    if (reply !== "hangs") await sent.catch(() => {});
  }
  return keys.join(" ");
}
const off = (reply) => ({ enabled: false, reply });
const on = (reply) => ({ enabled: true, reply });

test("a repeat keeps its key only while the first call may have had an effect that nobody has seen", async () => {
  expect(await keysSent(off("done"), off("done"))).toBe("0 1");
  expect(await keysSent(off("lost"), off("lost"), off("done"), off("done"))).toBe("0 0 0 3");
  expect(await keysSent(off("hangs"), off("done"), off("done"))).toBe("0 0 2");
  expect(await keysSent(off("lost"), on("lost"), off("done"))).toBe("0 1 0");
  expect(await keysSent(off("lost"), on("done"), off("done"))).toBe("0 1 2");
});

test.each([
  ["processTask.execute", [["processInstance", "stats", "overview"]], true],
  ["processTask.execute", [["directory", "names"]], false],
  ["processDesign.save", [["processDesign", "page"]], true],
  ["processDesign.save", [["processDesign", "vocabulary"]], false],
  ["directory.savePerson", [["me"]], true],
  ["directory.importFile", ["people file"], true],
  // A query calls this mutation, and would otherwise refresh itself without end.
  ["processDefine.inspect", ["inspect"], false],
])("%s refreshes %j: %s", (path, queryKey, expected) => {
  expect(canChange(path, queryKey)).toBe(expected);
});
