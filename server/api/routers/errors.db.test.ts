import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people } from "../../../tests/support/office";
import { appRouter } from "./root";

const broken = { run: ({ tx }) => tx.$executeRaw`SELECT secret FROM nowhere` };
const assent = await testAssent({ people, config: { interceptors: { broken } } });
const { publish } = officeOf(assent);
const flow = await publish("start > bob > end", {}, { otherValues: "keep" });

async function post(path, body, identity = { username: "ann", credential: "key" }) {
  const headers = { "content-type": "application/json" };
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const req = new Request(`http://assent.test/${path}`, { method: "POST", headers, body: text });
  const createContext = () => ({ runtime: assent.runtime, identity });
  const response = await fetchRequestHandler({ endpoint: "", router: appRouter, req, createContext });
  return { status: response.status, ...(await response.json()).error };
}

const starting = "processInstance.startAndExecute";
const nested = (depth) => `{"flow":"${flow}","form":{"a":${"[".repeat(depth)}${"]".repeat(depth)}}}`;

test.each([
  ["a missing member", starting, {}, "flow"],
  ["a NUL", starting, { flow: "a\0" }, "flow"],
  ["half a surrogate pair", starting, { flow, form: { a: ["\ud800"] } }, "form.a.0"],
  ["a NUL in a key", starting, { flow, form: { "\0": 1 } }, "form"],
  ["bottomless nesting", starting, nested(50_000), "form.a.0"],
  ["an actor", starting, { flow, actor: "bob" }, ""],
  ["a list for an input", starting, [], ""],
  ["an overlong key", starting, { flow, idempotencyKey: "k".repeat(256) }, "idempotencyKey"],
  ["an id that is no id", "processInstance.withdraw", { id: "1; DROP" }, "id"],
  ["an id past any integer", "processInstance.withdraw", { id: "9".repeat(19) }, "id"],
  ["a request's id for a task's", "processTask.claim", { taskId: "1" }, "taskId"],
  ["a jump to nowhere", "processTask.execute", { taskId: "1-3", submitType: "JUMP" }, "targetNode"],
])("%s is a 400 that names the field", async (_, path, body, field) => {
  expect(await post(path, body)).toMatchObject({
    status: 400,
    data: { reason: "INVALID_INPUT", details: { issues: [{ path: field }] } },
  });
});

test.each([
  ["text that is not JSON", starting, "{", 400, "BAD_REQUEST"],
  ["a reserved key in a form", starting, `{"flow":"${flow}","form":{"__proto__":{"a":1}}}`, 400, "INVALID_FORM"],
  ["an unknown procedure", "processInstance.explode", {}, 404, "NOT_FOUND"],
  ["an unknown request", "processInstance.withdraw", { id: "9".repeat(18) }, 404, "REQUEST_NOT_FOUND"],
])("%s has its status and reason", async (_, path, body, status, reason) => {
  expect(await post(path, body)).toMatchObject({ status, data: { reason } });
});

test("no credential is a 401", async () => {
  expect(await post(starting, { idempotencyKey: "k" }, null)).toMatchObject({
    status: 401,
    data: { reason: "NOT_SIGNED_IN" },
  });
});

test("a defect is a 500 with no SQL and no stack", async () => {
  const faulty = await publish("start > bob > end", {}, { interceptors: { before: ["broken"] } });

  expect(await post(starting, { flow: faulty })).toEqual({
    status: 500,
    code: -32603,
    message: "Something went wrong. The server's log has the cause.",
    data: { code: "INTERNAL_SERVER_ERROR", httpStatus: 500, path: starting, reason: "INTERNAL_ERROR", details: {} },
  });
});
