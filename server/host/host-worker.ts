import { Worker } from "../runtime/jobs/worker";
import type { Runtime } from "../runtime/transaction/runtime";

/** Work that is no job, such as consuming a queue. It deals with its own failures, and ends when `signal` aborts. */
export type BackgroundTask = (runtime: Runtime, signal: AbortSignal) => Promise<void>;

/** A worker that runs background tasks for as long as it runs jobs. */
export class HostWorker extends Worker {
  private readonly runTasks: (signal: AbortSignal) => Promise<unknown>;
  private tasks?: { halt: AbortController; ended: Promise<unknown> };

  constructor(tasks: BackgroundTask[], ...worker: ConstructorParameters<typeof Worker>) {
    super(...worker);
    const [runtime] = worker;
    this.runTasks = (signal) => Promise.all(tasks.map((task) => task(runtime, signal)));
  }

  override start(): void {
    super.start();
    if (this.tasks) return;
    const halt = new AbortController();
    this.tasks = { halt, ended: this.runTasks(halt.signal) };
  }

  override async stop(): Promise<void> {
    const { tasks } = this;
    this.tasks = undefined;
    tasks?.halt.abort();
    await Promise.all([tasks?.ended, super.stop()]);
  }
}
