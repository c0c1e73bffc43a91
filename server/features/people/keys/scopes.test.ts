import { expect, test } from "vitest";
import { scopes, scopesFor } from "./scopes";

test.each([
  ["me", "query", []],
  ["processTask.todoList", "query", ["read"]],
  ["live.changes", "subscription", ["read"]],
  ["processTask.execute", "mutation", ["act"]],
  ["processInstance.stats.overview", "query", ["read"]],
  ["processDefine.startAndExecute", "mutation", ["start"]],
  ["processDefine.deploy", "mutation", ["design"]],
  ["processInstance.terminate", "mutation", ["admin"]],
  ["directory.signInLink", "mutation", scopes],
  ["routerOfTomorrow.list", "query", ["admin"]],
  ["constructor", "query", ["admin"]],
])("%s, a %s, needs %j", (path, type, needed) => {
  expect(scopesFor(path, type)).toEqual(needed);
});
