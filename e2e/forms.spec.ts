import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import type { FlowInput } from "../server/core/definition/flow";
import { confirm, openFirst, phone, test } from "./fixtures";

const claim: FlowInput = {
  format: 1,
  name: "claim",
  title: "Claim",
  form: [
    { key: "cost", type: "money", currency: "EUR", label: "Cost" },
    { key: "lines", type: "table", label: "Lines", columns: [{ key: "item", type: "text", label: "Item" }] },
    { key: "why", type: "text", label: "Why", showWhen: "form.cost > 100" },
  ],
  nodes: [
    { id: "start", type: "start" },
    { id: "boss", type: "approval", title: "Manager", approvers: [{ type: "manager" }] },
    { id: "end", type: "end" },
  ],
  edges: [
    { from: "start", to: "boss" },
    { from: "boss", to: "end" },
  ],
};

const file = (name: string, content: string) => ({ name, mimeType: "text/html", buffer: Buffer.from(content) });

test("a designed form takes a file on a phone, and its approver downloads it", async ({ admin, signIn }) => {
  const users = [
    { username: "lee", name: "Lee", access: "designer" as const },
    { username: "ann", name: "Ann", manager: "lee" },
  ];
  await admin.directory.import.mutate({ users });
  const lee = await signIn("lee");
  const saved = await lee.request.post("/api/trpc/processDesign.save", {
    data: { name: "claim", title: "Claim", content: claim },
  });
  await lee.goto(`/design/${(await saved.json()).result.data.id}`);
  await lee.getByRole("tab", { name: "Form", exact: true }).click();
  const outline = lee.getByRole("list", { name: "Fields" });
  const settings = lee.getByRole("complementary", { name: "Field settings" });
  const preview = lee.getByRole("region", { name: "Preview" });

  await test.step("a new field takes its key from its label", async () => {
    await lee.getByRole("button", { name: "Add field: Attachments" }).click();
    await lee.keyboard.type("Travel receipts");
    await settings.getByLabel("Required").check();
    await expect(settings.getByText("travelReceipts")).toBeVisible();
  });

  await test.step("the keyboard moves a table past a plain field", async () => {
    await outline.getByRole("button", { name: "Move Lines" }).press("Space");
    await expect(lee.getByText("Place 2 of 4.")).toBeAttached();
    await lee.keyboard.press("ArrowUp");
    await expect(lee.getByText("Place 1 of 4.")).toBeAttached();
    await lee.keyboard.press("Space");
    await expect(preview.locator("[data-field]")).toHaveText([/^Lines/, /^Cost/, /^Travel receipts/]);
  });

  await test.step("a renamed field still shows the one that depends on it", async () => {
    await outline.getByRole("button", { name: "Cost", exact: true }).click();
    await settings.getByRole("button", { name: "Rename…" }).click();
    await expect(lee.getByRole("dialog").getByRole("listitem")).toHaveText("WhyShow only when");
    await lee.getByRole("dialog").getByLabel("Key", { exact: true }).fill("price");
    await confirm(lee, "Rename");
    await expect(preview.getByLabel("Why")).toBeHidden();
    await preview.getByLabel("Cost").fill("101");
    await expect(preview.getByLabel("Why")).toBeVisible();
  });

  await lee.getByRole("tab", { name: "Field rights" }).click();
  await lee.getByLabel("Cost at Manager").selectOption("Hidden");
  await lee.getByRole("button", { name: "Publish" }).click();
  await confirm(lee, "Publish");

  const ann = await signIn("ann", phone);
  await ann.goto("/new/claim");
  await ann.getByLabel("Cost").fill("42");
  await ann.getByLabel("Travel receipts").setInputFiles([file("发票.html", "<h1>Taxi</h1>"), file("empty.txt", "")]);
  await expect(ann.getByText("This file is empty.")).toBeVisible();
  await expect(ann.getByRole("link", { name: "发票.html" })).toBeVisible();
  await ann.getByRole("button", { name: "Submit" }).click();
  await expect(ann.getByRole("article")).toContainText("€42.00");

  const request = await openFirst(lee);
  await expect(request).toContainText("Travel receipts");
  await expect(request).not.toContainText("€42.00");
  const [download] = await Promise.all([
    lee.waitForEvent("download"),
    request.getByRole("link", { name: "发票.html" }).click(),
  ]);
  expect([download.suggestedFilename(), await text(await download.createReadStream())]).toEqual([
    "发票.html",
    "<h1>Taxi</h1>",
  ]);
});
