import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people } from "../../../tests/support/office";
import { served } from "../../../tests/support/served";
import { signal } from "../../../tests/support/signal";

const adminKey = "an administrator's key, long enough to pass";
const gate = { entered: 0, opened: signal() };
const interceptors = { gate: { run: () => ++gate.entered && gate.opened } };
const assent = await testAssent({ people, adminKey, config: { interceptors } });
const url = await served(assent);
const { publish, start } = officeOf(assent);
const flow = await publish("start > bob > end");
const asAnn = { authorization: `Bearer ${adminKey}`, "assent-act-as": "ann" };

test.each([
  ["a success, and its repeat", 200, { ...asAnn, "idempotency-key": "once" }, { flow }],
  ["wrong input", 400, asAnn, { flow: 1 }],
  ["no credential", 401, {}, { flow }],
  ["an unknown key", 401, { authorization: "Bearer unknown" }, { flow }],
  ["a refusal", 404, asAnn, { flow: "unknown" }],
])("a lone mutation is answered as tRPC's own adapter answers it: %s", async (_, status, headers, input) => {
  async function send(query) {
    const response = await fetch(`${url}/api/trpc/processInstance.startAndExecute${query}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(input),
    });
    return { status: response.status, type: response.headers.get("content-type"), body: await response.json() };
  }

  const direct = await send("");

  expect(direct.status).toBe(status);
  expect(direct).toEqual(await send("?through=adapter"));
});

test("a body is read in the charset that it declares, and refused if it is not in that charset", async () => {
  const { id } = await start(flow);
  async function comment(charset, encoding) {
    const response = await fetch(`${url}/api/trpc/processInstance.comment`, {
      method: "POST",
      headers: { "content-type": `application/json${charset}`, ...asAnn },
      body: Buffer.from(JSON.stringify({ id, comment: "Müller" }), encoding),
    });
    return (await response.json()).error?.data.reason;
  }

  expect(await comment("; charset=ISO-8859-1", "latin1")).toBeUndefined();
  expect(await comment("; charset=utf-16le", "utf16le")).toBeUndefined();
  expect(await comment("", "latin1")).toBe("BODY_UNREADABLE");
  expect(await comment("; charset=unknown", "latin1")).toBe("BODY_UNREADABLE");

  const { timeline } = await assent.as("ann").processInstance.detail({ id });
  expect(timeline.flatMap(({ comment }) => comment ?? [])).toEqual(["Müller", "Müller"]);
});

async function post(path, input, headers = asAnn) {
  const body = JSON.stringify(input);
  const sent = { method: "POST", headers: { "content-type": "application/json", ...headers }, body };
  return (await fetch(`${url}/api/trpc/${path}`, sent)).json();
}

const batchOf = (path, inputs) => post(`${inputs.map(() => path)}?batch=1`, { ...inputs });

test("a batch runs in order, and its calls are refused once its replies are too large", async () => {
  const { id } = await start(flow);
  const comments = Array.from({ length: 25 }, (_, n) => ({ id, comment: `${n}`.padEnd(20_000, ".") }));
  await batchOf("processInstance.comment", comments);

  const replies = await batchOf("processInstance.detail", Array(100).fill({ id }));

  expect(replies[0].result.data.timeline.map(({ comment }) => comment)).toEqual(comments.map(({ comment }) => comment));
  expect(replies.at(-1).error.data).toMatchObject({ reason: "OVERLOADED", httpStatus: 503 });
  expect(JSON.stringify(replies).length).toBeLessThan(9_000_000);
});

test("one caller's calls wait for each other, and leave the pool to other people", async () => {
  const held = await publish("start > bob > end", { bob: { interceptors: { before: ["gate"] } } });
  const { key } = await assent.as("zed").apiKey.create({ name: "Zed's", scopes: ["read"] });

  const starts = Array.from({ length: 30 }, () => post("processInstance.startAndExecute", { flow: held }));
  await expect.poll(() => gate.entered, { timeout: 20_000 }).toBeGreaterThanOrEqual(4);
  const other = await post("processTask.todoList", {}, { authorization: `Bearer ${key}` });
  const { entered } = gate;
  gate.opened.fire();

  expect(other.result.data.total).toBe(0);
  expect(entered).toBe(4);
  expect((await Promise.all(starts)).filter(({ result }) => result)).toHaveLength(30);
});
