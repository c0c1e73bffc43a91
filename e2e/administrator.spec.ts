import { expect, type Page } from "@playwright/test";
import { sketch } from "../tests/support/sketch";
import { approve, confirm, openFirst, pick, setPassword, test } from "./fixtures";

const staff = (managerOfAnn: string): string =>
  [
    "Staff list",
    "Employee ID;Name;Department;Manager;Shoe size",
    "001;Chris Chief;Group;;44",
    "002;Léa Lead;Group/Sales;1;38",
    `003;Ann Ash;Group/Sales/Export;${managerOfAnn};39`,
    "004;Sam Second;Group/Sales;002;42",
  ].join("\r\n");

async function choose(page: Page, action: string, item: string): Promise<void> {
  await page.getByRole("button", { name: `Actions for ${item}` }).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

test("a day of an administrator", async ({ admin, signIn, visit }) => {
  await admin.directory.savePerson.mutate({ username: "ada", name: "Ada Admin", access: "administrator" });
  const content = sketch("start > boss > end", { boss: { title: "Manager" } }, { name: "leave", title: "Leave" });
  await admin.processDefine.deploy.mutate({ content });
  const ada = await signIn("ada");
  const main = ada.getByRole("main");
  const go = (name: string): Promise<void> => ada.getByRole("navigation").getByRole("link", { name }).click();

  async function linkFor(name: string, action: string, submit: string): Promise<string> {
    await go("People");
    await choose(ada, action, name);
    await ada.getByRole("button", { name: submit }).click();
    const link = await ada.getByRole("textbox", { name: "Sign-in link" }).inputValue();
    await ada.getByRole("dialog").getByRole("button", { name: "Close" }).click();
    return link;
  }

  await test.step("imports the staff list, after naming its encoding and mending a fault", async () => {
    const upload = (text: string): Promise<void> =>
      main
        .locator("[type=file]")
        .setInputFiles({ name: "staff.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });
    await go("People");
    await main.getByRole("link", { name: "Import" }).click();
    await upload(staff("Nobody"));
    await main.getByLabel("Encoding").selectOption("windows-1252");
    await expect(main.getByRole("listitem").filter({ hasText: "“Nobody” is neither" })).toContainText("Row 5");
    await expect(main.getByText("Ignored: Shoe size")).toBeVisible();
    await expect(main.getByRole("button", { name: "Import", exact: true })).toBeDisabled();

    await upload(staff("Léa Lead"));
    await main.getByLabel("Encoding").selectOption("windows-1252");
    await main.getByRole("button", { name: "Import", exact: true }).click();
    await expect(ada.getByText("Imported: 4 added")).toBeVisible();
  });

  await test.step("renames and moves a department, and gives out a role", async () => {
    await go("Departments");
    await choose(ada, "Rename", "Export");
    await ada.getByRole("textbox", { name: "Name" }).fill("Overseas");
    await confirm(ada, "Save");
    await choose(ada, "Move", "Overseas");
    await pick(ada.getByLabel("Part of"), "Group");
    await confirm(ada, "Save");
    await expect(main.getByRole("button", { name: "Departments under Sales" })).toBeHidden();

    await go("Roles and posts");
    await main.getByRole("button", { name: "Add a role" }).click();
    await ada.getByRole("textbox", { name: "Role" }).fill("Auditor");
    await pick(ada.getByRole("combobox", { name: "Holders" }), "Sam Second");
    await confirm(ada, "Save");
    await expect(main.getByRole("listitem")).toContainText("Auditor1 person");
  });

  await test.step("invites Ann, who starts a request and then needs her password reset", async () => {
    const ann = await setPassword(await visit(await linkFor("Ann Ash", "Invite", "Make a link")));
    const started = await ann.request.post("/api/trpc/processInstance.startAndExecute", { data: { flow: "leave" } });
    expect(started.ok()).toBe(true);
    await ada.reload();
    await linkFor("Ann Ash", "Reset password", "Reset password");
    await ann.reload();
    await expect(ann).toHaveURL(/sign-in/);
  });

  await test.step("hands a leaver's work to a successor, who approves it", async () => {
    await choose(ada, "Deactivate", "Léa Lead");
    await expect(ada.getByText("1 request waits for them")).toBeVisible();
    await pick(ada.getByLabel("Successor", { exact: true }), "Sam Second");
    await confirm(ada, "Deactivate");
    await expect(ada.getByText("Their work on 1 request was handed on.")).toBeVisible();
    await ada.getByRole("dialog").getByRole("button", { name: "Close" }).click();

    const sam = await signIn("004");
    await openFirst(sam);
    await approve(sam);
  });

  await test.step("follows a figure on the dashboard to its request", async () => {
    await go("Dashboard");
    await expect(main.getByRole("figure").getByRole("link", { name: /Manager: Median/ })).toBeVisible();
    await expect(main.locator(".recharts-bar-rectangle path")).toHaveCount(1);
    await main.getByRole("link", { name: /Rejected/ }).click();
    await expect(ada).toHaveURL(/state=rejected/);
    await ada.goBack();
    await main.locator(".recharts-bar-rectangle path").click();
    await expect(main.getByRole("listitem").filter({ hasText: "Ann Ash" })).toContainText("Completed");
  });

  await test.step("finds the day in the audit log", async () => {
    await go("Audit log");
    await pick(main.getByLabel("Who"), "Ada Admin");
    await expect(main.getByRole("listitem")).toContainText([
      "Deactivated a person Léa Lead",
      "Reset a password Ann Ash",
      "Changed a role or post Auditor",
      "Renamed a department Overseas",
      "Imported people",
    ]);
  });
});
