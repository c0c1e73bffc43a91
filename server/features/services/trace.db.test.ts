import { expect, test } from "vitest";
import { approval, command, startSaga } from "../../../tests/support/saga";
import { signal } from "../../../tests/support/signal";

const echo =
  (status) =>
  (response, { text }) =>
    response.writeHead(status).end(text);

test("a trace shows each call's attempts, key, input, output, the data around it, and its undos", async () => {
  const steps = [
    command("a", { input: { note: "form.note" } }),
    approval("check", "bob", { fields: { note: "edit" } }),
    command("b"),
  ];
  const script = { "/a": [503, { id: 1 }], "/b": [(response) => response.writeHead(402).end("Declined")] };
  const { assent, service, work, trace } = await startSaga(steps, { script, form: { account: "A" } });
  const [task] = (await work()).openTasks;
  await assent.as("bob").processTask.execute({ taskId: task.id, submitType: "AGREE", form: { account: "A" } });
  await work();

  expect(await trace("ann")).toMatchObject([
    {
      node: "a",
      kind: "command",
      state: "applied",
      target: { connection: "service", path: "/a" },
      key: service.received[0].key,
      input: { note: null },
      output: { id: 1 },
      attempts: [
        { outcome: "unknown", status: 503 },
        { outcome: "applied", status: 200 },
      ],
      before: { form: { account: "A" }, steps: {} },
      after: { form: { account: "A" }, steps: { a: { id: 1 } } },
      undos: [
        { state: "undone", cause: "failed", key: service.to("/a/undo")[0].key, attempts: [{ outcome: "applied" }] },
      ],
    },
    { node: "b", state: "refused", message: "Declined", before: { steps: { a: { id: 1 } } }, undos: [] },
  ]);
});

test("the data before a call has the edits made until then", async () => {
  const steps = [command("a"), approval("check", "bob", { fields: { note: "edit", account: "edit" } }), command("b")];
  const { assent, work, trace } = await startSaga(steps, { form: { note: "old", account: "A" } });
  const [task] = (await work()).openTasks;
  await assent
    .as("bob")
    .processTask.execute({ taskId: task.id, submitType: "AGREE", form: { note: "new", account: null } });

  expect((await trace()).map(({ before }) => before.form)).toEqual([{ note: "old", account: "A" }, { note: "new" }]);
});

test("an attempt that is under way shows as running", async () => {
  const seen = signal();
  const look = async (response) => {
    seen.fire(await trace());
    response.end();
  };
  const { work, trace } = await startSaga([command("a")], { script: { "/a": [look] } });
  await work(1);
  expect(await seen).toMatchObject([{ state: "calling", attempts: [{ outcome: "running" }] }]);
});

test("a hidden field stays hidden in inputs, and in every output and error that could echo it", async () => {
  const steps = [
    command("open", { input: { note: "form.note" } }),
    approval("check", "bob", { fields: { account: "hidden" } }),
    command("direct", { input: { note: "form.note", account: "form.account" } }),
    command("onward", { input: { copy: "steps.direct.account" } }),
  ];
  const script = {
    "/open": [echo(200)],
    "/direct": [echo(500), echo(200)],
    "/onward": [echo(422)],
    "/open/undo": [echo(500), echo(422)],
  };
  const { assent, work, trace, id } = await startSaga(steps, { script, form: { note: "Paper", account: "DE-4711" } });
  const [task] = (await work()).openTasks;
  await assent.as("bob").processTask.execute({ taskId: task.id, submitType: "AGREE" });
  await work();

  const [seenByAnn, seenByBob] = [await trace("ann"), await trace("bob")];
  expect(seenByAnn[0].undos[0].message).toContain("DE-4711");
  expect(seenByAnn[2]).toMatchObject({ input: { copy: "DE-4711" }, message: expect.stringContaining("DE-4711") });
  expect(seenByBob).toMatchObject([
    { hiddenInputs: [], output: { note: "Paper" } },
    { hiddenInputs: ["account"], input: { note: "Paper" }, attempts: [{ status: 500 }, { status: 200 }] },
    { hiddenInputs: ["copy"], state: "refused" },
  ]);
  expect(JSON.stringify([seenByBob, await assent.as("bob").processInstance.detail({ id })])).not.toContain("DE-4711");
});

test("someone who has no part in the request gets no trace", async () => {
  const { trace } = await startSaga([command("a")]);
  await expect(trace("bob")).rejects.toMatchObject({ reason: "REQUEST_NOT_FOUND" });
});

test("odd JSON is stored, passed on and shown as it came", async () => {
  const text =
    '{"__proto__":{"x":1},"constructor":1,"toJSON":2,"when":{"$type":"DateTime","value":"no"},"nul":"\\u0000"}';
  const kept = text.replace("\\u0000", "\uFFFD");
  const script = { "/a": [(response) => response.end(text)], "/b": [422] };
  const { service, work, trace } = await startSaga([command("a"), command("b")], { script });

  expect((await work()).state).toBe("failed");
  expect(service.to("/a/undo")[0].text).toContain(`"output":${kept}`);
  expect(JSON.stringify((await trace())[0].output)).toBe(kept);
});

test("a move to a version whose step reads other fields reveals nothing that was sent before", async () => {
  const check = approval("check", "bob", { fields: { account: "hidden" } });
  const steps = [command("a", { input: { value: "form.account" } }), check];
  const { admin, work, trace, deploy, id } = await startSaga(steps, {
    script: { "/a": [echo(200)] },
    form: { account: "DE-4711" },
  });
  await work();

  await deploy([command("a", { input: { value: "form.note" } }), check]);
  await admin.processInstance.migrate({ id, reason: "A new version" });

  expect(await trace("bob")).toMatchObject([{ hiddenInputs: ["value"] }]);
  expect(JSON.stringify(await trace("bob"))).not.toContain("DE-4711");
});

test("a sub-process's calls are hidden by their own inputs, and undone with their parent's", async () => {
  const { assent, admin, service, deploy } = await startSaga([], {
    script: { "/a": [{}, echo(200)], "/b": [echo(200)] },
  });
  const inner = [
    command("a", { input: { account: "form.account" } }),
    command("b", { input: { copy: "steps.a.account" } }),
  ];
  await deploy(inner, { name: "inner" });
  await deploy([
    command("a"),
    { id: "sub", type: "subprocess", flow: "inner" },
    approval("check", "bob", { fields: { account: "hidden" } }),
  ]);
  const { id } = await assent.as("ann").processInstance.startAndExecute({ flow: "saga", form: { account: "DE-4711" } });
  await assent.worker.runDue();
  await admin.processInstance.terminate({ id, reason: "Not needed" });
  await assent.worker.runDue();

  expect(service.paths()).toEqual(["/a", "/a", "/b", "/b/undo", "/a/undo", "/a/undo"]);
  const seen = await assent.as("bob").serviceCall.trace({ id });
  expect(seen.map(({ node, hiddenInputs }) => [node, ...hiddenInputs])).toEqual([
    ["a"],
    ["sub/a", "account"],
    ["sub/b", "copy"],
  ]);
  expect(JSON.stringify(seen)).not.toContain("DE-4711");
});

test("a trace of a very large request gives only its newest calls", async () => {
  const columns = [{ key: "text", label: "Text", type: "text" }];
  const flow = { form: [{ key: "lines", label: "Lines", type: "table", columns }] };
  const form = { lines: Array(100).fill({ text: "x".repeat(19_000) }) };
  const { work, trace } = await startSaga(
    [..."abcdef"].map((id) => command(id)),
    { flow, form },
  );
  await work(6);

  expect((await trace()).map(({ node }) => node)).toEqual([..."bcdef"]);
});
