import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Autosave } from "./autosave";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function opened() {
  const send = vi.fn(async (_, revision) => revision + 1);
  return { send, autosave: new Autosave("first", 1, send, () => {}) };
}

test("only the content at a pause is sent", async () => {
  const { send, autosave } = opened();
  for (const content of ["a", "ab", "abc"]) autosave.change(content);
  expect(autosave.state.kind).toBe("saving");

  await vi.runAllTimersAsync();
  expect(send.mock.calls).toEqual([["abc", 1]]);
  expect(autosave.state.kind).toBe("saved");
});

test("a change during a save is sent after it, over the revision that it made", async () => {
  const { send, autosave } = opened();
  send.mockImplementationOnce(async () => {
    autosave.change("second");
    void autosave.flush();
    return 7;
  });
  autosave.change("typed");

  expect(await autosave.flush()).toBe(true);
  expect(send.mock.calls).toEqual([
    ["typed", 1],
    ["second", 7],
  ]);
});

test.each([
  ["UNREACHABLE", "saved", 2],
  ["NOT_FLOW_OWNER", "failed", 1],
])("a save that fails with %s ends up %s", async (reason, kind, sent) => {
  const { send, autosave } = opened();
  send.mockRejectedValueOnce({ reason });
  autosave.change("typed");

  expect(await autosave.flush()).toBe(false);
  await vi.runAllTimersAsync();
  expect([autosave.state.kind, send.mock.calls.length]).toEqual([kind, sent]);
});

test("after a conflict nothing is sent until the person has chosen", async () => {
  const { send, autosave } = opened();
  send.mockRejectedValueOnce({ reason: "DRAFT_CHANGED", details: { revision: 4, updatedBy: "eve" } });
  for (const content of ["mine", "more of mine"]) {
    autosave.change(content);
    await vi.runAllTimersAsync();
  }
  expect(autosave.state).toEqual({ kind: "conflict", revision: 4, updatedBy: "eve" });
  expect(send).toHaveBeenCalledTimes(1);

  expect(await autosave.rebase("theirs", 4)).toBe(true);
  expect(send).toHaveBeenLastCalledWith("more of mine", 4);
});
