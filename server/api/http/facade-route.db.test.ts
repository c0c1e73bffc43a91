import { describe, expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { draw } from "../../../tests/support/jeeflow/draw";
import { FrontEnd } from "../../../tests/support/jeeflow/front-end";
import { people } from "../../../tests/support/office";
import { served } from "../../../tests/support/served";
import type { KeyScope } from "../../features/people/keys/scopes";

const adminKey = "k".repeat(32);
const portal = "https://portal.example.com";
const assent = await testAssent({ people, adminKey, demo: true });
const origin = await served(assent, [portal]);
const front = new FrontEnd(origin, adminKey);
const { id: processDefineId } = await assent
  .as("admin")
  .processDefine.deploy({ content: draw(["start apply bob end"]) });
const failure = { code: 99_999_999, data: null };

async function withKey(username: string, ...scopes: KeyScope[]) {
  return new FrontEnd(origin, (await assent.as("admin").apiKey.create({ name: "portal", username, scopes })).key);
}

describe("the caller", () => {
  test.each(["", "Bearer unknown"])(
    "is refused with the credential %j, whatever the operator",
    async (authorization) => {
      const reply = await front.send("processTask/todoList", { operator: "bob" }, { authorization });
      expect(reply).toMatchObject({ ...failure, status: 401 });
    },
  );

  test("may name only themselves, unless their key may act as others", async () => {
    const [own, portal] = [await withKey("ann", "read", "start"), await withKey("admin", "read", "start", "actAs")];
    const start = (caller: FrontEnd, operator?: string) =>
      caller.send("processDefine/startAndExecute", { processDefineId, operator });

    expect(await start(own, "cat")).toMatchObject({ ...failure, status: 200, reason: "CANNOT_ACT_AS" });
    const starters = [];
    for (const { data } of [await start(own), await start(own, "ANN"), await start(portal, "cat")]) {
      starters.push((await assent.as("admin").processInstance.detail({ id: data.processInstanceId })).starter.username);
    }
    expect(starters).toEqual(["ann", "ann", "cat"]);
  });

  test("keeps the limits of their key, also as someone else", async () => {
    const reader = await withKey("admin", "read", "actAs");
    const { processInstanceId: id } = await front.as("ann")("processDefine/startAndExecute", { processDefineId });
    expect(await reader.as("ann")("processInstance/detail", { id })).toMatchObject({ state: 10 });
    expect(await reader.send("processInstance/withdraw", { id, operator: "ann" })).toMatchObject({
      reason: "SCOPE_MISSING",
    });
  });

  test.each(["flow.admin", "flow.auto"])("gets nothing from the name %s", async (operator) => {
    expect(await front.send("processTask/todoList", { operator })).toMatchObject({
      ...failure,
      reason: "CANNOT_ACT_AS",
    });
  });

  test("may use a session from Assent's own origin alone, and only as themselves", async () => {
    const signedIn = await fetch(`${origin}/api/auth/demo/sign-in`, {
      method: "POST",
      headers: { "content-type": "application/json", origin },
      body: JSON.stringify({ username: "admin" }),
    });
    const session = { authorization: "", cookie: `${signedIn.headers.getSetCookie()[0]?.split(";")[0]}` };
    const list = (operator: string, from: string) =>
      front.send("processTask/todoList", { operator }, { ...session, origin: from });

    expect(await list("admin", origin)).toMatchObject({ code: 0 });
    expect(await list("bob", origin)).toMatchObject({ reason: "CANNOT_ACT_AS" });
    expect(await list("admin", portal)).toMatchObject({ reason: "CROSS_SITE" });
  });
});

test("an action that is sent again with its Idempotency-Key has one effect and the same reply", async () => {
  const keyed = (action: string, sent: object) => front.send(action, { ...sent }, { "idempotency-key": "once" });
  const start = { processDefineId, operator: "dan" };
  const [first, second] = await Promise.all([1, 2].map(() => keyed("processDefine/startAndExecute", start)));
  expect(first).toMatchObject({ code: 0 });
  expect(second).toEqual(first);
  expect((await front.as("dan")("processInstance/page")).recordCount).toBe(1);
  expect(await keyed("processDefine/startAndExecute", { ...start, f_days: 1 })).toMatchObject({
    reason: "IDEMPOTENCY_KEY_REUSED",
  });

  const task = await front.as("bob")("processTask/latest", first?.data);
  for (const _ of [1, 2]) {
    expect(await keyed("processTask/execute", { processTaskId: task.id, operator: "bob" })).toMatchObject({
      code: 0,
      data: null,
    });
  }
});

test.each([
  ["processTask/nothing", "{}", "no action"],
  ["processTask.todoList", "{}", "no action"],
  ["processTask/todoList", "{oops", "JSON object"],
  ["processTask/todoList", "[]", "JSON object"],
  ["processTask/todoList", '{"operator":{}}', "operator"],
  ["processTask/todoList", '{"operator":"\\ud800"}', "surrogate"],
  ["processTask/todoList", '{"m_LIKE_taskName":"\\u0000"}', "NUL"],
  ["processTask/todoList", '{"pageNum":1e99}', "pageNum"],
  ["processTask/todoList", '{"m_GE_createTime":"0000-01-01"}', "m_GE_createTime"],
  ["processTask/execute", "", "processTaskId"],
  ["processTask/detail", '{"id":"first"}', "id"],
  ["processDefine/deploy", "{}", "Send the flow"],
  ["processDesign/save", '{"name":"a","content":"{oops"}', "content"],
  [
    "processDefine/startAndExecute",
    `{"processDefineId":"${processDefineId}","operator":"ann","__proto__":1}`,
    "__proto__",
  ],
  ["processTask/todoList", `${'{"a":'.repeat(100)}1${"}".repeat(100)}`, "deep"],
])("%s explains what is wrong with %.40s", async (action, body, cause) => {
  expect(await front.send(action, body)).toMatchObject({
    ...failure,
    status: 200,
    msg: expect.stringContaining(cause),
  });
});

test("a body past the limit of a tRPC call is refused", async () => {
  const reply = await front.send("processDefine/deploy", { content: "x".repeat(8 * 2 ** 20) });
  expect(reply).toMatchObject({ ...failure, status: 413, reason: "BODY_TOO_LARGE" });
});

test("only the listed origins may call from a browser, and never with cookies", async () => {
  const preflight = async (from: string) => {
    const headers = { origin: from, "access-control-request-headers": "authorization" };
    return Object.fromEntries(
      (await fetch(`${origin}/wf/processTask/todoList`, { method: "OPTIONS", headers })).headers,
    );
  };
  const allowed = await preflight(portal);
  expect(allowed).toMatchObject({
    "access-control-allow-origin": portal,
    "access-control-allow-headers": "authorization",
  });
  expect(allowed).not.toHaveProperty("access-control-allow-credentials");
  expect(await preflight("https://other.example.com")).not.toHaveProperty("access-control-allow-origin");
  expect((await fetch(`${origin}/wf/processTask/todoList`)).status).toBe(405);
});
