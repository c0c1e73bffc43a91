import { expect, test } from "vitest";
import { testAssent } from "../../tests/support/assent";
import { freshDatabase } from "../../tests/support/database";
import { cast, generateCompany } from "./company";

test("a generated company's requests can be found, read and decided like real ones", async () => {
  const databaseUrl = await freshDatabase();
  await generateCompany(databaseUrl, { people: 200, tasks: 4_000 });
  const assent = await testAssent({ databaseUrl });
  const { processTask, processInstance } = assent.as(cast.busy);

  const [todo, done] = [await processTask.todoList({ flow: "company-1" }), await processTask.doneList()];
  const { id: taskId, request } = todo.items[0];
  const { form } = await assent.as(cast.administrator).processInstance.detail({ id: request.id });
  const found = async (q) => (await processTask.todoList({ q })).items.map(({ id }) => id);

  expect(done.total).toBeGreaterThan(120);
  expect(done.total).toBeLessThan(240);
  for (const q of [request.number, request.id, request.starter.name, form.subject])
    expect(await found(q)).toContain(taskId);
  expect(await found(form.account)).toEqual([]);
  expect((await processTask.execute({ taskId, submitType: "AGREE" })).openTasks).toMatchObject([{ node: "finance" }]);
  // Stand-ins begin a word. An event's id holds its time in base 36, which may have zz further in.
  expect(JSON.stringify(await processInstance.detail({ id: request.id }))).not.toMatch(/\b(zz|Yy)/);
});
