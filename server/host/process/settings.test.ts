import { resolve } from "node:path";
import { expect, test } from "vitest";
import { addressOf, readSettings } from "./settings";

test("with nothing set, Assent keeps to loopback and its own folder", () => {
  expect(readSettings({ PORT: "", DATABASE_URL: "" })).toEqual({
    PORT: 3000,
    HOST: "127.0.0.1",
    ASSENT_DATA_DIR: resolve(".assent"),
    ASSENT_LOG_LEVEL: "info",
  });
});

test.each([
  ["PORT", "http"],
  ["PORT", "0"],
  ["PORT", "65536"],
  ["PORT", "1e3"],
  ["HOST", "http://localhost"],
  ["DATABASE_URL", "mysql://ann:hunter2@localhost/assent"],
  ["DATABASE_URL", "hunter2"],
  ["ASSENT_ADMIN_KEY", "hunter2"],
  ["ASSENT_ADMIN_KEY", "hunter2 ".repeat(5)],
  ["ASSENT_SECRET", "hunter2"],
  ["ASSENT_URL", "approvals"],
  ["ASSENT_URL", "https://example.com/approvals"],
  ["ASSENT_JEEFLOW_ORIGINS", "https://portal.example.com, *"],
  ["ASSENT_LOG_LEVEL", "loud"],
])("%s=%s gets one sentence that names the setting and no secret", (name, value) => {
  const read = () => readSettings({ [name]: value });

  expect(read).toThrow(new RegExp(`^${name} must [^\\n]+\\.$`));
  expect(read).not.toThrow("hunter2");
});

test.each([
  [{ HOST: "0.0.0.0" }, "http://localhost:3000"],
  [{ HOST: "::1", PORT: "8080" }, "http://[::1]:8080"],
  [{ ASSENT_URL: "https://approvals.example.com/" }, "https://approvals.example.com"],
])("the address for %o is %s", (env, address) => {
  expect(addressOf(readSettings(env))).toBe(address);
});
