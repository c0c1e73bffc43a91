import { expect, test } from "vitest";
import { z } from "zod";
import { at } from "../../tests/contract/sweep";
import { testAssent } from "../../tests/support/assent";
import { sketch } from "../../tests/support/sketch";
import { appRouter } from "../api/routers/root";

const admin = (await testAssent()).as("admin");
const webhook = await admin.webhook.create({ url: "http://127.0.0.1:9", enabled: false });
const { name: flow } = await admin.processDefine.deploy({ content: sketch("start > boss > end") });
const columns = [{ key: "code", type: "text", label: "Code" }];
const { id: tableId, name: table } = await admin.table.save({ name: "codes", title: "Codes", key: "code", columns });
const { name: balance } = await admin.balance.save({ name: "leave", title: "Leave", unit: "days" });
const required = {
  "webhook.deliveries": { id: webhook.id },
  "migration.preview": { flow },
  "view.rows": { flow },
  "table.rows": { table },
  "table.history": { table },
  "table.changes": { tableId, key: "a" },
  "balance.accounts": { balance },
  "balance.movements": { balance },
};
const takesCursor = (schema) => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties?.cursor;
const lists = Object.keys(appRouter._def.procedures).filter((path) =>
  appRouter._def.procedures[path]._def.inputs.some(takesCursor),
);

test.each(lists)("%s takes the direction that tRPC's infinite queries send, but cannot page backward", async (path) => {
  const list = (more) => at(admin, path)({ ...required[path], ...more });

  expect((await list({ direction: "forward" })).items).toEqual((await list()).items);
  await expect(list({ direction: "backward" })).rejects.toThrow("only pages forward");
});
