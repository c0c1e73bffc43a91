import { expect, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { officeOf, people } from "../../../tests/support/office";
import { served } from "../../../tests/support/served";

const adminKey = "an administrator's key, long enough to pass";
const assent = await testAssent({ people, adminKey });
const url = await served(assent);
const flow = await officeOf(assent).publish("start > bob > end");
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
