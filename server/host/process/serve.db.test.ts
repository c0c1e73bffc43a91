import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchAssent } from "../../../tests/support/launch";
import { scratchFolder } from "../../../tests/support/scratch";
import { startPrivateServer } from "../../db/postgres/private-server";
import { freePort } from "../../machine/free-port";
import { listen } from "./http-server";

/** The last line of a start that fails. */
async function complaint(env) {
  const { exitCode, message } = await launchAssent({ env }).then(
    (assent) => assent.stop().then(() => ({ exitCode: 0, message: "" })),
    (error) => error,
  );
  expect(exitCode).toBe(1);
  expect(message).not.toMatch(/^\s+at /m);
  return message.split("\n").at(-1);
}

test("a bad setting", async () => {
  expect(await complaint({ PORT: "web" })).toBe("PORT must be a whole number from 1 to 65535.");
});

test("a port in use", async () => {
  const PORT = await freePort();
  onTestFinished((await listen({ HOST: "127.0.0.1", PORT })).drain);

  expect(await complaint({ PORT: String(PORT) })).toBe(
    `Port ${PORT} is in use: stop what is using it, or set PORT to another.`,
  );
});

test("a data folder in use", async () => {
  const dataDir = scratchFolder();
  onTestFinished((await startPrivateServer({ dataDir, programsFolder: process.env.ASSENT_POSTGRES_BIN })).stop);

  expect(await complaint({ ASSENT_DATA_DIR: dataDir })).toMatch(`Another Assent is using ${dataDir}`);
});

test("a data folder that is a file", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");

  expect(await complaint({ ASSENT_DATA_DIR: file })).toMatch(`Assent cannot keep its data in ${file}`);
});

test("a database that does not answer, without showing its password", async () => {
  const address = `127.0.0.1:${await freePort()}`;

  expect(await complaint({ DATABASE_URL: `postgresql://ann:hunter2@${address}/assent` })).toBe(
    `Cannot connect to PostgreSQL at ${address}: connect ECONNREFUSED ${address}.`,
  );
});

test("a misspelt key in the configuration file", async () => {
  const file = join(scratchFolder(), "assent.config.ts");
  writeFileSync(file, "export default { interceptor: {} };");

  expect(await complaint({ ASSENT_CONFIG: file })).toMatch('Unrecognized key: "interceptor"');
});

test("a configuration file that throws", async () => {
  const file = join(scratchFolder(), "assent.config.ts");
  writeFileSync(file, 'const why: string = "no licence"; throw new Error(why);');

  expect(await complaint({ ASSENT_CONFIG: file })).toBe(`${file} could not be loaded: no licence`);
});
