import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { freePort } from "../../server/machine/free-port";

const startWithinMs = 45_000;

/** One Assent process of this run's own, which can be ended and started again. */
export class Server {
  /** Absent while a load balancer would leave the process out. */
  port?: number;
  /** The comment of each action that its listener has heard of. */
  readonly heard: string[] = [];
  /** The time until which the process is known to hold a job's lease. */
  busyUntil = 0;
  /** The times when it ended unasked, did not stop cleanly, or logged a defect. */
  readonly crashes: string[] = [];
  private readonly log: string[] = [];
  private child?: ChildProcessWithoutNullStreams;
  private retired = false;
  private readonly killNow = (): void => void this.child?.kill("SIGKILL");

  constructor(
    private readonly program: string,
    private readonly settings: Record<string, string | undefined>,
  ) {
    process.once("exit", this.killNow);
  }

  /** Like a supervisor, tries again if the process ends because the database is away. */
  async start(): Promise<void> {
    for (let tries = 1; !this.retired && !(await this.launch()); tries++) {
      if (tries === 10) throw new Error(`An Assent process does not start:\n${this.log.slice(-5).join("\n")}`);
    }
  }

  async end(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, "exit");
  }

  async pauseUntil(over: Promise<unknown>): Promise<void> {
    const { port } = this;
    this.port = undefined;
    this.child?.kill("SIGSTOP");
    await over;
    this.child?.kill("SIGCONT");
    this.port = port;
  }

  async retire(): Promise<void> {
    this.retired = true;
    process.off("exit", this.killNow);
    await this.end("SIGKILL");
  }

  private async launch(): Promise<boolean> {
    const port = await freePort();
    if (this.retired) return false;
    const env = {
      NODE_ENV: "production",
      PORT: `${port}`,
      ASSENT_LOG_LEVEL: process.env.LOG_LEVEL ?? "warn",
      ...this.settings,
    } as const;
    const child = spawn(process.execPath, [this.program, "start"], { env });
    this.child = child;
    // Kill a start that hangs on a silent connection, as a supervisor would.
    const impatience = setTimeout(this.killNow, startWithinMs);
    return new Promise<boolean>((resolve) => {
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (line) => {
          if (!line.startsWith("Assent is ready")) return this.read(line);
          this.port = port;
          resolve(true);
        });
      }
      child.once("exit", (code, signal) => {
        if (this.port && code !== 0 && !(child.killed && signal === "SIGKILL"))
          this.crashes.push([`A process ended with ${code ?? signal}`, ...this.log.slice(-5)].join("\n"));
        this.port = undefined;
        resolve(false);
      });
    }).finally(() => clearTimeout(impatience));
  }

  private read(line: string): void {
    const [, word, rest = ""] = /^(Heard|Busy until) (.*)/.exec(line) ?? [];
    if (word === "Heard") this.heard.push(rest);
    else if (word) this.busyUntil = Number(rest);
    else this.log.push(line);
    // A caller sees only that something went wrong. The log has the cause.
    if (line.includes('"A call failed"')) this.crashes.push(line);
    if (!word && process.env.LOG_LEVEL) console.log(line);
  }
}
