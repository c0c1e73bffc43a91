import { expect, onTestFinished, test } from "vitest";
import { createClient, refusalOf } from "../../../client/index";
import { testAssent } from "../../../tests/support/assent";
import { freshDatabase } from "../../../tests/support/database";
import { startNetwork } from "../../../tests/support/network";
import { officeOf, people } from "../../../tests/support/office";
import { served } from "../../../tests/support/served";
import { listen } from "./http-server";

const key = "an-administrators-key-of-enough-length";
const databaseUrl = await freshDatabase();
const network = await startNetwork(databaseUrl);
const assent = await testAssent({ databaseUrl: network.url, people, adminKey: key });
const flow = await officeOf(assent).publish("start > bob > end");
const url = await served(assent);
const ann = createClient({ url, key, retries: 0 }).as("ann");
const start = () => ann.processInstance.startAndExecute.mutate({ flow });
const failureOf = (call) =>
  call.catch((error) => [refusalOf(error)?.reason, error.meta.response.headers.get("retry-after")]);

test("a burst of 200 callers is served in full", async () => {
  // How fast this machine opens connections is not the question.
  const patient = await testAssent({ databaseUrl, adminKey: key, timeouts: { connectMs: 30_000 } });
  const { processInstance } = createClient({ url: await served(patient), key, retries: 0 }).as("ann");

  const requests = await Promise.all(
    Array.from({ length: 200 }, () => processInstance.startAndExecute.mutate({ flow })),
  );

  expect(new Set(requests.map(({ id }) => id)).size).toBe(200);
});

test("the client can tell why it was shed", async () => {
  const full = await listen({ HOST: "127.0.0.1", PORT: 0 });
  onTestFinished(full.drain);
  full.open(() => {}, { places: 0 });
  const { processTask } = createClient({ url: `http://127.0.0.1:${full.server.address().port}`, key, retries: 0 });

  expect(await failureOf(processTask.todoList.query({}))).toEqual(["OVERLOADED", "2"]);
});

test("while the database is silent, calls and health checks are told to retry, and then service resumes unaided", async () => {
  await Promise.all([start(), start(), start()]);
  const before = await assent.runtime.db.processInstance.count();

  network.silence();
  const [call, health] = await Promise.all([failureOf(start()), fetch(`${url}/api/health`)]);
  network.mend();

  expect(call).toEqual(["DATABASE_UNAVAILABLE", "2"]);
  expect([health.status, health.headers.get("retry-after")]).toEqual([503, "2"]);
  await start();
  expect(await assent.runtime.db.processInstance.count()).toBe(before + 1);
});
