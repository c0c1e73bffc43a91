import { expect, onTestFinished, test } from "vitest";
import { templates } from "../../server/core/templates";
import { findUnheld } from "../../server/features/requests/unheld";
import { transact } from "../../server/runtime/transaction/unit-of-work";
import { testAssent } from "../../tests/support/assent";
import { freshDatabase } from "../../tests/support/database";
import { seedDemo } from "./seed";
import { connectErp } from "./serve";

test("every sample flow has requests that completed and requests that wait, and none is stuck", async () => {
  const databaseUrl = await freshDatabase();
  const clock = { ms: Date.parse("2026-03-12T15:00:00Z") };
  const assent = await testAssent({ databaseUrl, now: () => clock.ms });
  onTestFinished((await connectErp(assent, databaseUrl)).close);

  await seedDemo(assent, clock);

  const { db } = assent.runtime;
  const requests = await db.processInstance.findMany({ include: { define: true } });
  const seen = requests.map(({ define, status }) => `${define.name} ${status}`);
  for (const { id: flow } of templates) {
    expect(seen).toContain(`${flow} completed`);
    expect(seen).toContain(`${flow} running`);
  }
  expect(await db.incident.findMany()).toEqual([]);
  expect(await transact(assent.runtime, findUnheld)).toEqual([]);
});
