import { expect, test } from "vitest";
import { approval, command, startSaga } from "../../../tests/support/saga";
import { sendThrough } from "./open-transports";

function flow(name, step) {
  const nodes = [{ id: "start", type: "start" }, step, { id: "end", type: "end" }];
  const edges = [
    { from: "start", to: step.id },
    { from: step.id, to: "end" },
  ];
  return { format: 1, name, title: name, nodes, edges };
}

const runs = (child) => ({ id: "child", type: "subprocess", flow: child });
const codesOf = (promise) =>
  promise.then(
    () => [],
    ({ details }) => details.problems.map(({ code }) => code),
  );

async function office(steps, script) {
  const saga = await startSaga(steps, { script });
  const { admin, assent, service } = saga;
  await admin.directory.savePerson({ username: "bob", name: "Bob", access: "designer" });
  return {
    ...saga,
    allow: (allowed, rest) => admin.connection.save({ name: "service", baseUrl: service.url, allowed, ...rest }),
    publish: (by, content) => codesOf(assent.as(by).processDefine.deploy({ content })),
  };
}

test("only a flow that is named, or that a named designer publishes, can be published", async () => {
  const { allow, publish, assent, admin } = await office([approval("ok")]);
  const refused = ["connectionNotAllowed"];
  expect(await allow({ flows: ["child"] })).toMatchObject({ allowed: { flows: ["child"], designers: [] } });
  expect(await publish("bob", flow("other", command("a")))).toEqual(refused);
  const inspection = await assent.as("bob").processDefine.inspect({ content: flow("other", command("a")) });
  expect(inspection.problems).toMatchObject([{ code: refused[0], node: "a" }]);

  expect(await publish("bob", flow("child", approval("ok")))).toEqual([]);
  const parent = await admin.processDefine.deploy({ content: flow("parent", runs("child")) });
  expect(await publish("bob", flow("child", command("a")))).toEqual(refused);
  await admin.processDefine.remove({ id: parent.id });
  expect(await publish("bob", flow("child", command("a")))).toEqual([]);
  expect(await publish("bob", flow("wrapper", runs("child")))).toEqual(refused);

  await expect(allow({ designers: ["nobody"] })).rejects.toMatchObject({ reason: "INVALID_INPUT" });
  await allow({ flows: ["child"], designers: ["BOB"] });
  expect(await publish("admin", flow("wrapper", runs("child")))).toEqual(refused);
  expect(await publish("bob", flow("wrapper", runs("child")))).toEqual([]);
  await expect(allow({ flows: ["child"] })).rejects.toMatchObject({ details: { flows: ["wrapper"] } });

  await allow({ flows: ["gone", "child"], designers: ["bob"] });
  const gone = await admin.processDefine.deploy({ content: flow("gone", command("a")) });
  await admin.processDefine.remove({ id: gone.id });
  expect(await publish("admin", flow("gone", command("a")))).toEqual(refused);
});

test("when the right ends, calls wait in an incident, and what was done can still be undone", async () => {
  const steps = [command("a"), command("b"), command("c")];
  const endRight = (response) => allow({}, { evenIfUsed: true }).then(() => response.end());
  const { allow, work, service, assent, id, deploy } = await office(steps, { "/b": [endRight] });
  await deploy([approval("ok")]);
  await expect(allow({})).rejects.toMatchObject({ reason: "CONNECTION_RIGHT_IN_USE", details: { flows: ["Saga"] } });
  await allow({}, { evenIfUsed: true });
  expect((await work()).incidents).toMatchObject([{ reason: "CALL_BLOCKED", detail: "NOT_ALLOWED" }]);
  const by = { flow: "saga", designer: "admin" };
  expect(await sendThrough(assent.runtime, "service", { path: "/a", by })).toMatchObject({ problem: "NOT_ALLOWED" });
  expect(service.paths()).toEqual([]);

  await allow({ flows: ["saga"] });
  expect((await work()).incidents).toMatchObject([{ node: "c", detail: "NOT_ALLOWED" }]);
  await assent.as("ann").processInstance.withdraw({ id });
  expect((await work()).state).toBe("withdrawn");
  expect(service.paths()).toEqual(["/a", "/b", "/b/undo", "/a/undo"]);
});
