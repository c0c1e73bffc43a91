import { describe, expect, test } from "vitest";
import { by, flow, fork, join } from "../../../../tests/support/engine/flows";
import { graphOf, reasonOf, scenario } from "../../../../tests/support/engine/scenario";

const steps = { a: by("bob"), b: by("cy"), c: by("dee") };
const running = () => scenario(flow(steps)).start();

test("a suspended request has no open task until it is resumed", () => {
  const request = running().repair("Suspend");
  expect([request.state.status, request.open()]).toEqual(["suspended", []]);
  expect(reasonOf(() => request.agree("bob"))).toBe("REQUEST_SUSPENDED");
  expect(request.repair("Resume").agree("bob").open()).toEqual(["b:cy"]);
});

test("terminating ends a request, with its reason", () => {
  const request = running().repair("Suspend").repair("Terminate", { reason: "Sent twice" });
  expect(request.state.status).toBe("terminated");
  expect(request.latest[0]).toEqual({ type: "RequestTerminated", actor: "root", reason: "Sent twice" });
});

test("a task can be reassigned", () => {
  const request = running();
  expect(request.repair("Reassign", { target: request.taskOf("bob"), to: ["eve"] }).open()).toEqual(["a:eve"]);
});

test("a request can be moved forward and back", () => {
  expect(running().repair("Move", { to: "c" }).open()).toEqual(["c:dee"]);
  expect(running().agree("bob cy").repair("Move", { to: "a" }).open()).toEqual(["a:bob"]);
  expect(reasonOf(() => running().repair("Move", { to: "nowhere" }))).toBe("INVALID_TARGET");
});

test("a request that was moved past a join can be returned into a branch, and goes on from there", () => {
  const parallel = flow(
    { split: fork, a: by("bob"), a2: by("eve"), b: by("cy"), both: join, last: by("dee") },
    "start > split > a > a2 > both > last > end\nsplit > b > both",
  );
  const request = scenario(parallel).start().agree("bob").repair("Move", { to: "last" }).act("dee", "Return");
  expect(request.agree("bob eve dee").state.status).toBe("completed");
});

describe("hard case 23: migration", () => {
  const migrate = (request, to) => {
    request.graph = graphOf(to);
    return request.repair("Migrate", { fromVersion: 1, toVersion: 2 });
  };

  test("keeps the open task, and goes on by the new version", () => {
    const request = migrate(running().agree("bob"), flow({ b: by("cy"), extra: by("eve") }));
    expect(request.offersTo("cy").tasks[0].returnTargets).toEqual(["start"]);
    expect(request.agree("cy").open()).toEqual(["extra:eve"]);
  });

  test("is refused when the open step, or a value, has no place in it", () => {
    expect(reasonOf(() => migrate(running(), flow({ c: by("dee") })))).toBe("MIGRATION_IMPOSSIBLE");
    const noted = scenario(flow(steps)).start("ann", { note: "Keep me" });
    expect(reasonOf(() => migrate(noted, flow(steps, undefined, { form: [] })))).toBe("MIGRATION_IMPOSSIBLE");
  });
});
