import { expect, test } from "vitest";
import { command, startSaga } from "../../../tests/support/saga";
import { appRouter } from "../../api/routers/root";

const later = (id) => command(id, { replyWithin: "1h" });
const tokenIn = ({ headers }) => headers["assent-reply-token"];
const report = ({ assent }, token, result = { outcome: "applied", output: { id: 7 } }) =>
  appRouter.createCaller({ runtime: assent.runtime }).serviceCall.report({ token, result });

test("the request waits for the report, whose output later steps read", async () => {
  const saga = await startSaga([later("a"), command("b", { input: { id: "steps.a.id" } })], {
    script: { "/a": [202] },
  });
  expect((await saga.work()).state).toBe("running");
  expect(saga.service.paths()).toEqual(["/a"]);

  await report(saga, tokenIn(saga.service.received[0]));

  expect((await saga.work()).state).toBe("completed");
  expect(saga.service.to("/b")).toMatchObject([{ text: '{"id":7}' }]);
  expect(tokenIn(saga.service.to("/b")[0])).toBeUndefined();
});

test.each([202, 500])("a report that overtakes the call's own reply of %i stands", async (status) => {
  const early = async (response, call) => {
    await report(saga, tokenIn(call));
    response.writeHead(status).end();
  };
  const saga = await startSaga([later("a")], { script: { "/a": [early] } });

  expect((await saga.work()).state).toBe("completed");
  expect(saga.service.paths()).toEqual(["/a"]);
  expect(await saga.trace()).toMatchObject([{ state: "applied", output: { id: 7 } }]);
});

test("a reported refusal fails the request, and undoes only the steps before it", async () => {
  const saga = await startSaga([command("a"), later("b")]);
  await saga.work();
  await report(saga, tokenIn(saga.service.to("/b")[0]), { outcome: "refused", message: "Sold out" });

  expect((await saga.work()).state).toBe("failed");
  expect(saga.service.paths()).toEqual(["/a", "/b", "/a/undo"]);
});

test("a token is good for its own visit only, and the idempotency key is no token", async () => {
  const saga = await startSaga([later("a"), later("b")]);
  await saga.work();
  const token = tokenIn(saga.service.received[0]);
  await report(saga, token);
  await saga.work();
  const [, next] = await saga.trace();

  for (const forged of [token.replace(/^[^.]+/, next.id), next.id, next.key, ""]) {
    await expect(report(saga, forged)).rejects.toMatchObject({ reason: "BAD_REPLY_TOKEN", code: "UNAUTHORIZED" });
  }
  expect((await saga.work()).state).toBe("running");
  expect(JSON.stringify(await saga.trace())).not.toContain(token);
});

test("an output past the cap is refused, and the call still waits", async () => {
  const saga = await startSaga([later("a")]);
  await saga.work();
  const token = tokenIn(saga.service.received[0]);

  const huge = report(saga, token, { outcome: "applied", output: "x".repeat(2 ** 20) });

  await expect(huge).rejects.toMatchObject({ reason: "OUTPUT_TOO_LARGE" });
  expect(await report(saga, token)).toEqual({ heeded: true });
});

async function overdue() {
  const saga = await startSaga([later("a")]);
  await saga.work();
  saga.advance(61);
  const { incidents } = await saga.work();
  expect(incidents).toMatchObject([{ reason: "REPLY_OVERDUE" }]);
  return { ...saga, retry: () => saga.admin.incident.retry({ ids: [incidents[0].id], reason: "Ask again" }) };
}

test("a report that does not come raises an incident, and a retry sends the same call", async () => {
  const saga = await overdue();
  await saga.retry();
  await saga.work();

  const [first, again] = saga.service.received;
  expect([again.key, again.text, tokenIn(again)]).toEqual([first.key, first.text, tokenIn(first)]);
  await report(saga, tokenIn(first));
  expect(await saga.work()).toMatchObject({ state: "completed", incidents: [] });
});

test("a call that was accepted is undone, even if it is stopped before it can be sent again", async () => {
  const saga = await overdue();
  await saga.retry();
  await saga.assent.as("ann").processInstance.withdraw({ id: saga.id });

  expect((await saga.work()).state).toBe("withdrawn");
  expect(saga.service.paths()).toEqual(["/a", "/a/undo"]);
  expect(await report(saga, tokenIn(saga.service.received[0]))).toEqual({ heeded: false });
});

test("an undo that is answered later has a token of its own, and holds back the next undo until its report", async () => {
  const undo = { connection: "service", path: "/b/undo", replyWithin: "1h" };
  const steps = [command("a"), command("b", { replyWithin: "1h", undo }), command("c")];
  const saga = await startSaga(steps, { script: { "/c": [402] } });
  const { service, admin } = saga;
  await saga.work();
  const callToken = tokenIn(service.to("/b")[0]);
  await report(saga, callToken);
  expect((await saga.work()).state).toBe("compensating");
  expect((await saga.trace())[1].undos).toMatchObject([{ state: "accepted" }]);
  expect(await report(saga, callToken)).toEqual({ heeded: false });

  saga.advance(61);
  const { incidents } = await saga.work();
  expect(incidents).toMatchObject([{ reason: "UNDO_OVERDUE" }]);
  await admin.incident.retry({ ids: [incidents[0].id], reason: "Ask again" });
  await saga.work();
  const [first, again] = service.to("/b/undo");
  expect([again.key, tokenIn(again)]).toEqual([first.key, tokenIn(first)]);
  expect(service.to("/a/undo")).toEqual([]);

  await report(saga, tokenIn(first), { outcome: "applied", output: { hints: { refund: 5 } } });
  expect((await saga.work()).state).toBe("failed");
  expect(JSON.parse(service.to("/a/undo")[0].text).hints).toEqual({ refund: 5 });
  expect((await saga.trace())[1].undos).toMatchObject([{ state: "undone", reports: [{ heeded: true }] }]);
});
