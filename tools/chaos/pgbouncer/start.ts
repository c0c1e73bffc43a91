import { spawn } from "node:child_process";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NOBODY } from "../../../server/db/postgres/cluster";
import { withConnection } from "../../../server/db/postgres/connection";
import { freePort } from "../../../server/machine/free-port";
import { type Requirement, requireProgram } from "../../../server/machine/install";
import { findProgram, isRoot, pathFolders } from "../../../server/machine/programs";
import { until } from "../until";

export const pgbouncer: Requirement = {
  name: "PgBouncer",
  find: () => findProgram(["pgbouncer"], ["/usr/sbin", ...pathFolders()]),
  apt: ["pgbouncer"],
  brew: ["pgbouncer"],
  otherwise: "put pgbouncer on the PATH",
};

/** A PgBouncer in transaction mode, on loopback. By default it has half as many sessions as one process has connections. */
export async function startPgBouncer(
  databaseUrl: string,
  sessions = 10,
): Promise<{ url: string; stop(): Promise<void> }> {
  const program = await requireProgram(pgbouncer);
  const { hostname, port: theirs, username, password } = new URL(databaseUrl);
  const port = await freePort();
  const folder = await mkdtemp(join(tmpdir(), "assent-pgbouncer-"));
  await writeFile(join(folder, "users"), `"${username}" "${password}"\n`);
  await writeFile(
    join(folder, "pgbouncer.ini"),
    `[databases]
* = host=${hostname} port=${theirs}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
default_pool_size = ${sessions}
pool_mode = transaction
query_wait_timeout = 5
server_login_retry = 1
`,
  );
  // Like PostgreSQL, it refuses to run as root.
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, NOBODY, NOBODY);
  const child = spawn(program, ["pgbouncer.ini"], { cwd: folder, stdio: "ignore", ...user });

  async function stop(): Promise<void> {
    if (child.kill("SIGKILL")) await once(child, "exit");
    await rm(folder, { recursive: true });
  }

  const url = Object.assign(new URL(databaseUrl), { port }).href;
  if (await until(Date.now() + 30_000, () => withConnection(url, (client) => client.query("SELECT"))))
    return { url, stop };
  await stop();
  throw new Error("PgBouncer did not start");
}
