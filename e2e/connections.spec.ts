import { expect } from "@playwright/test";
import { listenOnLoopback } from "../examples/loopback";
import { sketch } from "../tests/support/sketch";
import { confirm, pick, test } from "./fixtures";

test("an administrator sets up a connection with OAuth2, tests it, and limits who may use it", async ({
  admin,
  signIn,
}) => {
  const service = await listenOnLoopback(({ url, headers }, response) => {
    if (url !== "/token") response.writeHead(headers.authorization === "Bearer a-token" ? 200 : 401).end();
    else if (headers.authorization === `Basic ${btoa("assent:right")}`) response.end('{"access_token":"a-token"}');
    else response.writeHead(401).end('{"error":"invalid_client"}');
  });
  await admin.directory.savePerson.mutate({ username: "ada", name: "Ada Admin", access: "administrator" });
  const ada = await signIn("ada");
  const dialog = ada.getByRole("dialog");
  const edit = (): Promise<void> => ada.getByRole("button", { name: "Edit erp" }).click();
  const save = (): Promise<void> => dialog.getByRole("button", { name: "Save" }).click();
  async function expectTest(result: RegExp): Promise<void> {
    await ada.getByRole("button", { name: "Test erp" }).click();
    await expect(dialog.getByRole("status")).toContainText(result);
    await dialog.getByRole("button", { name: "Close" }).click();
  }

  await test.step("the question about keys has no answer, and needs one", async () => {
    await ada.goto("/admin/connections");
    await ada.getByRole("button", { name: "Add a connection" }).click();
    await dialog.getByRole("textbox", { name: "Name" }).fill("erp");
    await dialog.getByLabel("Base URL").fill(service.url);
    await dialog.getByLabel("Sign-in").selectOption("oauth2");
    await dialog.getByLabel("Token URL").fill(`${service.url}/token`);
    await dialog.getByLabel("Client ID").fill("assent");
    await dialog.getByLabel("Client secret").fill("wrong");
    const keys = dialog.getByRole("group", { name: "idempotency keys" });
    await expect(keys.getByRole("radio", { checked: true })).toHaveCount(0);
    await save();
    await expect(keys.getByRole("radio").first()).toBeFocused();
    await keys.getByRole("radio", { name: /^No/ }).check();
    await confirm(ada, "Save");
    await expect(ada.getByRole("main")).toContainText("Ignores keys");
  });

  await test.step("the test names a wrong secret, and passes once it is corrected", async () => {
    await expectTest(/gave no token.*Check the client ID and the client secret/);
    await edit();
    await expect(dialog.getByLabel("Client secret")).toHaveValue("");
    await dialog.getByLabel("Client secret").fill("right");
    await confirm(ada, "Save");
    await expectTest(/Connected in/);
  });

  await test.step("ending a flow's right is warned of, and the secret stays through that edit", async () => {
    await admin.processDefine.deploy.mutate({ content: sketch("start > command > end", {}, { title: "Order" }) });
    await edit();
    await dialog.getByRole("radio", { name: "Only these" }).check();
    await pick(dialog.getByRole("combobox", { name: "Flows" }), "not-yet-published");
    await save();
    await expect(dialog.getByRole("alert")).toContainText("would no longer be allowed to: Order");
    await dialog.getByRole("checkbox", { name: "Save all the same" }).check();
    await confirm(ada, "Save");
    expect(await admin.connection.list.query()).toMatchObject([{ allowed: { flows: ["not-yet-published"] } }]);
    await expectTest(/Connected in/);
  });
  await service.close();
});
