import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { sketch } from "../tests/support/sketch";
import { test } from "./fixtures";

test("new work appears in every tab of another browser, and can be found, filtered and exported", async ({
  admin,
  signIn,
}) => {
  const users = [
    { username: "ann", name: "Ann Ash", manager: "bob" },
    { username: "bob", name: "Bob Birch" },
  ];
  await admin.directory.import.mutate({ users });
  const form = [
    { key: "why", type: "text", label: "Why" },
    { key: "cost", type: "money", currency: "USD", label: "Cost" },
  ];
  const content = sketch("start > boss > end", {}, { name: "travel", title: "Travel", form });
  await admin.processDefine.deploy.mutate({ content });
  const ann = await signIn("ann");
  async function ask(why) {
    await ann.goto("/new/travel");
    await ann.getByLabel("Why").fill(why);
    await ann.getByLabel("Cost").fill("1200");
    await ann.getByRole("button", { name: "Submit" }).click();
    await expect(ann.getByRole("article")).toContainText(why);
  }

  // More tabs than a browser has connections to one site.
  const bob = await signIn("bob");
  const tabs = [];
  while (tabs.length < 6) {
    const [tab] = await Promise.all([bob.waitForEvent("popup"), bob.evaluate(() => void window.open("/"))]);
    await expect(tab.getByText("You are all caught up")).toBeVisible();
    tabs.push(tab);
  }
  const rowsOf = (page) => page.getByRole("list", { name: "To-do" }).getByRole("listitem");
  const rows = rowsOf(bob);

  await ask("去北京拜访客户");
  for (const page of [bob, ...tabs])
    await expect(rowsOf(page)).toHaveText([/Travel.*TRA-1.*北京.*\$1,200\.00.*Ann Ash/]);
  for (const tab of tabs) await tab.close({ runBeforeUnload: true });
  await ask("Trade fair");
  await expect(rows).toHaveCount(2);
  await expect(bob.getByRole("link", { name: "To-do 2" })).toBeVisible();

  await bob.getByRole("searchbox").fill("京");
  await expect(rows).toHaveText([/TRA-1/]);
  await bob.getByRole("button", { name: "Filters" }).click();
  await bob.getByLabel("Flow").selectOption("Travel");
  await rows.getByRole("link").click();
  await bob.reload();
  await expect(bob.getByRole("searchbox")).toHaveValue("京");
  await expect(bob.getByRole("button", { name: "Remove Flow: Travel" })).toBeVisible();
  await expect(bob.getByRole("article")).toContainText("TRA-1");

  await bob.getByRole("button", { name: "Export this list" }).click();
  const [file] = await Promise.all([bob.waitForEvent("download"), bob.getByRole("menuitem", { name: "CSV" }).click()]);
  expect((await readFile(await file.path(), "utf8")).trim().split("\r\n").slice(1)).toEqual([
    expect.stringMatching(/^TRA-1,.*,去北京拜访客户,1200\.00$/),
  ]);

  await bob.getByRole("searchbox").fill("nowhere");
  await bob.getByRole("button", { name: "Clear search and filters" }).click();
  await expect(rows).toHaveCount(2);
  await expect(bob.getByRole("searchbox")).toHaveValue("");
});
