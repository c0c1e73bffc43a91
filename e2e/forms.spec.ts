import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import type { FlowInput } from "../server/core/definition/flow";
import { sketch } from "../tests/support/sketch";
import { confirm, openFirst, phone, test } from "./fixtures";

const claim: FlowInput = {
  format: 1,
  name: "claim",
  title: "Claim",
  form: [
    { key: "cost", type: "money", currency: "EUR", label: "Cost", max: 5000 },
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

  await test.step("a maximum that is left unreadable does not remove the one that was there", async () => {
    await settings.getByLabel("Maximum").selectText();
    await settings.getByLabel("Maximum").pressSequentially("6.000");
    await expect(settings.getByText("Which do you mean?")).toBeVisible();
    for (const name of ["Why", "Cost"]) await outline.getByRole("button", { name: new RegExp(`^${name}`) }).click();
    await expect(settings.getByLabel("Maximum")).toHaveValue("5000");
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
  await expect(ann.getByText("Remove this file before you go on.")).toBeVisible();
  await ann.getByRole("button", { name: "Remove empty.txt" }).click();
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

test("amounts are read as people type them, and the designer is told what would mislead", async ({
  admin,
  as,
  signIn,
}) => {
  await admin.directory.import.mutate({ users: [{ username: "lee", name: "Lee", access: "designer" }] });
  const form = [
    { key: "cost", type: "money", currency: "IDR", label: "Cost" },
    { key: "total", type: "computed", label: "Total", value: "form.cost * 2" },
    { key: "code", type: "text", label: "Code", required: true },
  ];
  const content = sketch(
    "start > decision > boss > end; decision > end",
    { start: { fields: { code: "read" } }, boss: { approvers: [{ type: "administrators" }] } },
    { name: "trip", form },
  );
  content.edges = content.edges.map(({ when, ...edge }) =>
    edge.to === "boss" ? { ...edge, label: "Over 1,000", when: "form.total > 1000" } : edge,
  );
  const lee = await signIn("lee");
  const saved = await lee.request.post("/api/trpc/processDesign.save", {
    data: { name: "trip", title: "Trip", content },
  });
  const address = `/design/${(await saved.json()).result.data.id}`;
  await lee.goto(address);

  await test.step("a new threshold is a number, and takes the old one off the diagram", async () => {
    const diagram = lee.getByRole("application");
    await diagram.getByText("Over 1,000").click();
    await lee.getByLabel("Value", { exact: true }).fill("2,400");
    await expect(diagram.getByText("Total is more than 2400")).toBeVisible();
    await expect(diagram.getByText("Over 1,000")).toBeHidden();
  });

  await lee.getByRole("button", { name: "Publish" }).click();
  await expect(lee.getByRole("dialog")).toContainText("It is required, but no step may edit it");
  await confirm(lee, "Publish");

  const onPhone = await signIn("lee", phone);
  await onPhone.goto("/new/trip");
  const cost = onPhone.getByLabel("Cost");

  await test.step("an amount that can mean two things is asked about, and holds the form back", async () => {
    await cost.fill("1.200");
    await onPhone.getByRole("button", { name: "Submit" }).click();
    await expect(cost).toHaveAttribute("aria-invalid", "true");
    await onPhone.getByRole("button", { name: "1200", exact: true }).click();
    await expect(cost).toHaveValue("1200");
  });

  await cost.fill("12,50");
  await cost.blur();
  await expect(cost).toHaveValue("12.50");
  await cost.fill("1,200.50");
  await onPhone.getByRole("button", { name: "Submit" }).click();
  await expect(onPhone.getByRole("article")).toContainText(/IDR\s1,200\.50/);
  await expect(onPhone.getByRole("article")).toContainText("In progress");

  await test.step("a mistake in an expression is told in the designer's language", async () => {
    await lee.goto("/settings");
    await lee.getByLabel("Language", { exact: true }).selectOption("简体中文");
    await expect(lee.locator("html")).toHaveAttribute("lang", "zh-CN");
    await lee.goto(address);
    await lee.getByRole("application").getByText("2400").click();
    await lee.getByLabel("值", { exact: true }).fill("很多");
    await expect(lee.getByText("“很多”不是数字").first()).toBeVisible();
  });

  await test.step("so are the problems that only publishing finds", async () => {
    const changed = { ...content, form: form.slice(0, 2), businessTable: { table: "trips", mode: "ARCHIVE" } };
    changed.nodes = content.nodes.map((node) => (node.type === "start" ? { id: node.id, type: node.type } : node));
    const draft = await as("lee").processDesign.save.mutate({ name: "trip", title: "Trip", content: changed });
    await lee.goto(`/design/${draft.id}`);
    await lee.getByRole("button", { name: "发布", exact: true }).click();
    await expect(lee.getByRole("dialog")).toContainText("业务表功能未开启");
    await expect(lee.getByRole("dialog")).toContainText("字段“code”已被删除");
  });
});
