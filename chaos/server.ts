import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import { freePort } from "../server/machine/free-port";
import type { AppRouter } from "../server/routers/root";

const entry = fileURLToPath(new URL("assent-process.ts", import.meta.url));

/** One Assent process of this run's own, which can be killed and started again. */
export class Server {
  /** Absent while the process is down. */
  client?: TRPCClient<AppRouter>;
  private child?: ChildProcess;

  constructor(
    private readonly databaseUrl: string,
    private readonly secret: string,
  ) {}

  async start(): Promise<TRPCClient<AppRouter>> {
    const port = await freePort();
    const { databaseUrl, secret } = this;
    const settings = { PORT: `${port}`, DATABASE_URL: databaseUrl, ASSENT_SECRET: secret, ASSENT_ADMIN_KEY: secret };
    const child = fork(entry, { env: { NODE_ENV: "production", ...settings }, execArgv: ["--import=tsx"] });
    this.child = child;
    const [word] = await Promise.race([once(child, "message"), once(child, "exit")]);
    if (word !== "ready") throw new Error("An Assent process ended before it was ready");

    const link = httpLink({ url: `http://127.0.0.1:${port}/api/trpc`, headers: { authorization: `Bearer ${secret}` } });
    this.client = createTRPCClient<AppRouter>({ links: [link] });
    return this.client;
  }

  async kill(): Promise<void> {
    this.client = undefined;
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }
}
