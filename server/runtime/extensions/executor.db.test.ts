import { expect, test, vi } from "vitest";
import { command, startSaga } from "../../../tests/support/saga";
import { commandExecutor, queryExecutor } from "./executor";

const step = (id, type, input, rest) => ({ id, type, call: { executor: id, input }, ...rest });
const argumentsOf = (mock) => mock.mock.calls.map(([context]) => context);

test("executors get their input and key, and undos the cause and the hints of those before", async () => {
  const [revertSeat, revertMeal] = [vi.fn(), vi.fn(async () => ({ hints: { voucher: "V1" } }))];
  const book = vi.fn(async ({ input }) => ({ seat: `${input.row}A` }));
  const executors = {
    row: queryExecutor({ process: async () => 12 }),
    seat: commandExecutor({ process: book, revert: revertSeat }),
    meal: commandExecutor({ process: async () => {}, revert: revertMeal }),
    pay: commandExecutor({ process: async ({ refuse }) => refuse("Declined"), revert: vi.fn() }),
  };
  const steps = [
    step("row", "query"),
    step("seat", "command", { row: "steps.row" }),
    step("meal", "command"),
    step("pay", "command"),
  ];
  const { work } = await startSaga(steps, { config: { executors } });

  expect((await work()).state).toBe("failed");

  expect(argumentsOf(revertSeat)).toMatchObject([
    {
      input: { row: 12 },
      output: { seat: "12A" },
      undoes: argumentsOf(book)[0].key,
      cause: { reason: "failed", node: "pay", message: "Declined" },
      hints: { voucher: "V1" },
    },
  ]);
  expect(executors.pay.revert).not.toHaveBeenCalled();
});

test("an executor that throws or hangs is retried with its key", async () => {
  const process = vi
    .fn(async (_context) => "done")
    .mockRejectedValueOnce(new Error("Broken\0"))
    .mockReturnValueOnce(new Promise(() => {}));
  const executors = { a: commandExecutor({ process, revert: vi.fn() }) };
  const { work, trace } = await startSaga([step("a", "command", {}, { timeoutMs: 20 })], { config: { executors } });

  expect((await work()).state).toBe("completed");

  const [{ key, attempts }] = await trace();
  expect(argumentsOf(process).map((context) => [context.key, context.signal.aborted])).toEqual(
    [false, true, false].map((aborted) => [key, aborted]),
  );
  expect(attempts.map(({ problem }) => problem)).toEqual(["EXECUTOR_FAILED", "TIMEOUT", undefined]);
});

test("a call waits, and says why, while its executor is not registered", async () => {
  const a = queryExecutor({ process: async () => 1 });
  const executors = { a };
  const { work, trace } = await startSaga([step("a", "query")], { config: { executors } });
  delete executors.a;
  expect((await work(1)).incidents).toMatchObject([{ reason: "CALL_BLOCKED" }]);
  expect(await trace()).toMatchObject([{ attempts: [{ outcome: "unsent", problem: "NO_EXECUTOR" }] }]);

  executors.a = a;
  expect((await work()).state).toBe("completed");
});

test("an executor whose result is not JSON has applied, and is not run again", async () => {
  const a = queryExecutor({ process: async () => ({ id: 1n }) });
  const { work, trace } = await startSaga([step("a", "query")], { config: { executors: { a } } });

  expect((await work()).state).toBe("completed");
  expect(await trace()).toMatchObject([{ attempts: [{ outcome: "applied", problem: "REPLY_UNREADABLE" }] }]);
});

test("a list of undos runs in order, over HTTP and in process, each with its own key", async () => {
  const revert = vi.fn(async (_context) => ({ hints: { second: 2 } }));
  const undo = [
    { connection: "service", path: "/first" },
    { executor: "second" },
    { connection: "service", path: "/third" },
  ];
  const { service, work } = await startSaga([command("a", { undo }), command("b")], {
    config: { executors: { second: commandExecutor({ process: vi.fn(), revert }) } },
    script: { "/b": [422], "/first": [{ hints: { first: 1 }, other: 0 }] },
  });

  expect((await work()).state).toBe("failed");

  expect(service.paths()).toEqual(["/a", "/b", "/first", "/third"]);
  expect(JSON.parse(service.to("/third")[0].text).hints).toEqual({ first: 1, second: 2 });
  expect(new Set([...service.received, ...argumentsOf(revert)].map(({ key }) => key)).size).toBe(5);
});
