import { expect, test } from "vitest";
import { isConfinedPath, undoTargets } from "./service";

const http = { connection: "erp", path: "/undo" };
const executor = { executor: "reserve", input: {} };

test.each([
  [{ type: "command", call: executor }, [{ executor: "reserve" }]],
  [{ type: "command", call: executor, undo: http }, [http]],
  [{ type: "command", call: http, undo: [http, { executor: "tell" }] }, [http, { executor: "tell" }]],
  [{ type: "command", call: executor, pivot: true }, []],
  [{ type: "command", call: http }, []],
  [{ type: "query", call: executor }, []],
])("%j is undone by %j", (node, targets) => {
  expect(undoTargets(node)).toEqual(targets);
});

test.each(["/", "/v1.2/orders:cancel?all=1", "/%E4%B8%80/订单"])("%j stays under its base URL", (path) => {
  expect(isConfinedPath(path)).toBe(true);
});

test.each([
  "",
  "orders",
  "%2Fa",
  "//other",
  "/%2fother",
  "/a/../b",
  "/%2e%2E/",
  "/.%252e/",
  "/a\\b",
  "/a%5Cb",
  "/\t/a",
  "/a%0d%0a",
  "/x://other",
])("%j could leave it", (path) => {
  expect(isConfinedPath(path)).toBe(false);
});
