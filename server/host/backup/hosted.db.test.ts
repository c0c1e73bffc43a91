import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { testAssent } from "../../../tests/support/assent";
import { emptyDatabase, freshDatabase } from "../../../tests/support/database";
import { officeOf, people } from "../../../tests/support/office";
import { scratchFolder } from "../../../tests/support/scratch";
import { buildServer } from "../../../tools/scripts/build";
import { NOBODY } from "../../db/postgres/cluster";
import { withConnection, withDatabaseName } from "../../db/postgres/connection";
import { migrate } from "../../db/postgres/migrate";
import { startThrowawayServer } from "../../db/postgres/throwaway-server";
import { packageRoot } from "../../machine/package-root";
import { isRoot } from "../../machine/programs";
import { checkPooler } from "../process/pooler";
import { backUp } from "./back-up";
import { restore } from "./restore";

// Databases as an administrator or a hosting service sets them up: shared with other applications, or behind TLS.

const { PATH, ASSENT_POSTGRES_BIN } = process.env;
const options = { programsFolder: ASSENT_POSTGRES_BIN };
const query = (url, sql) => withConnection(url, async (client) => (await client.query(sql)).rows);
const withParameters = (url, search) => Object.assign(new URL(url), { search }).href;

describe("a schema other than public", () => {
  const neighbour = "CREATE TABLE public._prisma_migrations (id int); CREATE SCHEMA crm; CREATE TABLE crm.person ()";

  async function newRole() {
    const role = `role_${randomBytes(4).toString("hex")}`;
    await query(await emptyDatabase(), `CREATE ROLE ${role} LOGIN PASSWORD 'secret'`);
    return role;
  }

  /** A database that another application uses too, as the role reaches it after the administrator has run `setUp`. */
  async function sharedDatabase(role, setUp, search) {
    const url = new URL(await emptyDatabase());
    await query(url.href, `${neighbour}; ${setUp.replaceAll("$role", role).replaceAll("$db", url.pathname.slice(1))}`);
    return Object.assign(url, { username: role, password: "secret", search }).href;
  }

  test.each([
    ["the role's own", "CREATE SCHEMA AUTHORIZATION $role; CREATE EXTENSION pg_trgm", ""],
    [
      "on the role's search_path",
      `CREATE SCHEMA flows AUTHORIZATION $role; CREATE EXTENSION pg_trgm SCHEMA flows;
       ALTER ROLE $role IN DATABASE $db SET search_path = flows`,
      "",
    ],
    ["named in the address", "GRANT CREATE ON DATABASE $db TO $role; CREATE EXTENSION pg_trgm", "schema=Our Flows"],
  ])("%s: Assent migrates, runs, backs up and restores", { timeout: 60_000 }, async (_, setUp, search) => {
    const role = await newRole();
    const [source, target] = [await sharedDatabase(role, setUp, search), await sharedDatabase(role, setUp, search)];
    const file = join(scratchFolder(), "assent.dump");
    await migrate(source);
    await query(source, "CREATE INDEX similar_names ON person USING gin (name gin_trgm_ops)");
    const office = officeOf(await testAssent({ databaseUrl: source, people }));
    const { id } = await office.start(await office.publish("start > bob > end"));

    expect(await backUp(source, file, options)).toEqual(["crm", "public"]);
    await restore(target, file, options);

    expect(await migrate(target)).toEqual([]);
    const restored = await testAssent({ databaseUrl: target });
    expect(await restored.as("ann").processInstance.detail({ id })).toMatchObject({ openTasks: [{ actors: ["bob"] }] });
    expect(await query(target, "SELECT FROM pg_indexes WHERE indexname = 'similar_names'")).toHaveLength(1);
    await expect(restore(target, file, options)).rejects.toThrow("not empty");
  });

  test("starts no empty installation in front of an existing one, and restores none out of reach", async () => {
    const [used, empty] = [await freshDatabase(), await emptyDatabase()];
    const file = join(scratchFolder(), "assent.dump");
    await backUp(used, file, options);

    await expect(migrate(withParameters(used, "schema=flows"))).rejects.toThrow("Put schema=public in it");
    await expect(restore(withParameters(empty, "schema=flows"), file, options)).rejects.toThrow("Put schema=public");
    await restore(withParameters(empty, "schema=public"), file, options);
  });

  test("must be where the pooler leads too", async () => {
    const ASSENT_POOLER_URL = withParameters(await emptyDatabase(), "schema=flows");
    const settings = { DATABASE_URL: ASSENT_POOLER_URL, ASSENT_POOLER_URL };

    await expect(checkPooler(settings)).rejects.toThrow('SET search_path = "flows", public');
    await query(
      ASSENT_POOLER_URL,
      `ALTER DATABASE ${new URL(ASSENT_POOLER_URL).pathname.slice(1)} SET search_path = flows`,
    );
    await checkPooler(settings);
  });
});

test("a private authority is named in a hint that works, and backups verify the server", {
  timeout: 180_000,
}, async () => {
  const cwd = scratchFolder();
  const certify = (name, subject, ...more) =>
    execFileSync(
      "openssl",
      [
        ...["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${subject}`],
        ...["-keyout", `${name}.key`, "-out", `${name}.pem`, ...more],
      ],
      { cwd, stdio: "ignore" },
    );
  certify("ca", "Test authority");
  certify("server", "localhost", "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=DNS:localhost");
  const [ca, ssl_cert_file, ssl_key_file] = ["ca.pem", "server.pem", "server.key"].map((name) => join(cwd, name));
  chmodSync(cwd, 0o755);
  if (isRoot) chownSync(ssl_key_file, NOBODY, NOBODY);
  const server = await startThrowawayServer({ fsync: "off", ssl: "on", ssl_cert_file, ssl_key_file });
  onTestFinished(server.stop);
  for (const name of ["first", "second", "third"]) await query(server.url, `CREATE DATABASE ${name}`);
  const address = (name, search) =>
    withParameters(withDatabaseName(server.url, name).replace("127.0.0.1", "localhost"), search);

  const { message } = await migrate(address("first", "sslmode=verify-full")).catch((error) => error);
  const hinted = message.match(/\?\S+$/)[0].replace("/path/to/ca.pem", ca);
  await migrate(address("first", hinted));
  await backUp(address("first", hinted), join(cwd, "first.dump"), options);
  await restore(address("second", hinted), join(cwd, "first.dump"), options);

  // An authority that Node trusts, as it does the public ones, needs no `sslrootcert`.
  await buildServer();
  const assent = (line, DATABASE_URL) =>
    promisify(execFile)(process.execPath, [join(packageRoot, "bin/assent.js"), ...line.split(" ")], {
      cwd,
      env: { PATH, ASSENT_POSTGRES_BIN, DATABASE_URL, NODE_EXTRA_CA_CERTS: ca },
    });
  await assent("backup second.dump", address("second", "sslmode=verify-full"));
  await assent("restore second.dump", address("third", "sslrootcert=system"));

  expect(await migrate(address("third", hinted))).toEqual([]);
});
