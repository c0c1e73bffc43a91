import { expect } from "@playwright/test";
import { listenOnLoopback } from "../examples/loopback";
import { sketch } from "../tests/support/sketch";
import { confirm, pick, test } from "./fixtures";

const exact = { exact: true };
const acme = { code: "S-1", name: "Acme" };

test("a supplier is found in the ERP, and an order whose answer is lost is placed only once", async ({
  admin,
  signIn,
}) => {
  const orders: string[] = [];
  let isDown = false;
  const erp = await listenOnLoopback(({ method, url = "" }, response) => {
    if (method === "POST") orders.push(url);
    if (isDown || method === "POST") response.writeHead(500).end();
    else response.end(JSON.stringify(url === "/suppliers/S-1" ? acme : [acme]));
  });
  await admin.directory.import.mutate({ users: [{ username: "dee", name: "Dee Designer", access: "designer" }] });
  await admin.connection.save.mutate({ name: "erp", baseUrl: erp.url, honoursKeys: false });
  const columns = ["code", "name"].map((key) => ({ key, label: key, type: "text" as const }));
  await admin.table.save.mutate({
    name: "suppliers",
    title: "Suppliers",
    key: "code",
    label: "name",
    columns,
    owners: { users: ["dee"] },
  });
  const dee = await signIn("dee", { viewport: { width: 1400, height: 1200 } });
  const button = (name: string) => dee.getByRole("button", { name, ...exact });

  await test.step("the table gets its source", async () => {
    await dee.goto("/tables/source?table=suppliers");
    await dee.getByLabel("Connection").selectOption("erp");
    await dee.getByLabel("Refresh the rows on a schedule").check();
    await dee.getByLabel("Search the service as people type").check();
    await button("Save").click();
    await expect(dee.getByText("1 added, 0 changed")).toBeVisible();
  });

  await test.step("the step is built and tried", async () => {
    const form = [
      { key: "supplier", label: "Supplier", type: "lookup", table: "suppliers" },
      { key: "number", label: "Order number", type: "text" },
    ];
    const order = { type: "command", title: "Order", call: { connection: "erp", path: "/" }, undo: undefined };
    const content = sketch(
      "start > order > end",
      { order, start: { fields: { number: "read" } } },
      { name: "buy", form },
    );
    const draft = await admin.processDesign.save.mutate({
      name: "buy",
      title: "Buy",
      content: { ...content, owners: { users: ["dee"] } },
    });
    await dee.goto(`/design/${draft.id}`);
    await dee.getByRole("tab").nth(2).click();
    await dee
      .getByRole("application")
      .getByRole("button", { name: /^Order/ })
      .click();
    const panel = dee.getByRole("complementary", { name: "Settings" });
    await panel.getByLabel("Path", exact).fill("/suppliers/{id}/orders");
    await panel.getByLabel("Expression", exact).fill("form.supplier.code");
    await button("Add a field").click();
    await panel.getByLabel("Field", exact).selectOption("Order number");
    await button("Add an undo").click();
    const undo = panel.getByRole("group", { name: "How to undo it" });
    await undo.getByLabel("Method").selectOption("DELETE");
    await undo.getByLabel("Path", exact).fill("/orders/{id}");

    await button("Try this step").click();
    const dialog = dee.getByRole("dialog");
    await pick(dialog.getByLabel("Supplier"), "Acme");
    await dialog.getByLabel("Sample reply").fill('{ "id": "PO/7" }');
    await button("Show the request").click();
    await expect(dialog.getByRole("status").last()).toContainText(
      /POST \/suppliers\/S-1\/orders.*DELETE \/orders\/PO%2F7/s,
    );
    await dialog.getByRole("button", { name: "Close" }).click();
    await button("Publish").click();
    await confirm(dee, "Publish");
  });

  await test.step("a service that is down loses nothing that was typed", async () => {
    await dee.goto("/new/buy");
    await pick(dee.getByLabel("Supplier"), "Acme");
    isDown = true;
    await button("Submit").click();
    await expect(dee.getByText("The service behind “Suppliers” is not working").first()).toBeVisible();
    isDown = false;
    await button("Submit").click();
  });

  await test.step("the owner finds the order in the ERP", async () => {
    await expect(button("It did not happen")).toBeVisible();
    await button("It happened").click();
    await dee.getByLabel("Reason").fill("It is in the ERP");
    await dee.getByLabel("The service’s reply").fill('{ "id": "PO-41" }');
    await confirm(dee, "It happened");
    await expect(dee.getByRole("article")).toContainText(/PO-41.*The request was completed/s);
    await dee.getByRole("tab", { name: "Service calls" }).click();
    expect(orders).toEqual(["/suppliers/S-1/orders"]);
  });
  await erp.close();
});
