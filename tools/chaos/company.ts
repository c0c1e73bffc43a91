import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { dequal } from "dequal";
import type { RequestView } from "../../server/runtime/request-view";
import type { Order } from "./books";
import { starters } from "./flows";
import type { Stage } from "./stage";

/** The people of the mixed run. Each action has a name, which is both its idempotency key and its comment. */
export class Company {
  readonly acknowledged: string[] = [];
  readonly refused: string[] = [];
  /** The actions that were sent twice at once, and got two different answers. */
  readonly contradicted: string[] = [];
  /** The requests that nobody is going to decide. */
  readonly leftOpen: string[] = [];
  readonly placed: Order[] = [];
  private requests = 0;

  constructor(
    private readonly stage: Stage,
    private readonly orders: Order[],
    private readonly randomKeys: boolean,
  ) {}

  /** Starts one request, and acts on it for as long as it has tasks. */
  async next(): Promise<void> {
    const n = this.requests++;
    const starter = starters[n % starters.length] as string;
    const order = n % 10 === 0 && this.orders[n / 10];
    if (order) return this.order(order, starter);

    const request = await this.start(`${n}`, starter, { flow: "expense", form: { cost: 1 + (n % 3) } });
    if (request) await this.follow(`${n}`, starter, request, new Set());
  }

  private async follow(name: string, starter: string, request: RequestView, seen: Set<string>): Promise<void> {
    const { id } = request;
    const tasks = request.openTasks.filter((task) => !seen.has(task.id));
    for (const task of tasks) seen.add(task.id);
    const node = tasks[0]?.node;
    const turn = `${name}/${seen.size}`;
    if (!node || (node === "finance" && this.chance(0.15, `${turn} forgets`))) return;
    if (node !== "finance" && this.chance(0.01, `${turn} leaves`)) return void this.leftOpen.push(id);

    const decisions = tasks.map(async ({ id: taskId, actors: [actor = ""] }) => {
      const own = `${turn} ${actor}`;
      const goesBack = node === "finance" && this.chance(0.1, `${own} returns`);
      const submitType = goesBack ? "ROLLBACK" : this.chance(0.02, `${own} rejects`) ? "REJECT" : "AGREE";
      const input = { taskId, submitType, targetNode: goesBack ? "lead" : undefined };
      const after = await this.act(own, actor, "processTask.execute", input);
      if (after) await this.follow(name, starter, after, seen);
    });
    await Promise.all([
      ...decisions,
      this.chance(0.5, `${turn} comments`) && this.act(`${turn} comment`, starter, "processInstance.comment", { id }),
      this.chance(0.02, `${turn} withdraws`) && this.withdraw(turn, starter, id),
    ]);
  }

  private async order(order: Order, starter: string): Promise<void> {
    const { name, total } = order;
    const form = { customer: name, sku: name, total };
    await this.start(`${name} for nobody`, starter, { flow: "order", form: { ...form, customer: "nobody" } });
    this.placed.push(order);
    const request = await this.start(name, starter, { flow: "order", form, businessKey: name });
    const task = request?.openTasks[0];
    if (!task) return;

    await this.act(`${name} lead`, `${task.actors[0]}`, "processTask.execute", {
      taskId: task.id,
      submitType: "AGREE",
    });
    if (!this.chance(0.25, `${name} withdraws`)) return;
    // A random delay, so that the withdrawal can come at any point of the saga.
    await sleep(this.stage.dice(`${name} waits`) * 500);
    order.withdrawn = Boolean(await this.withdraw(name, starter, request.id));
  }

  private start(name: string, starter: string, input: object): Promise<RequestView | undefined> {
    return this.act(`${name} start`, starter, "processInstance.startAndExecute", input);
  }

  private withdraw(name: string, starter: string, id: string): Promise<RequestView | undefined> {
    return this.act(`${name} withdraw`, starter, "processInstance.withdraw", { id });
  }

  /** Gives nothing if the action is refused. */
  private async act(name: string, as: string, path: string, input: object): Promise<RequestView | undefined> {
    const call = { path, as, input: { ...input, comment: name }, key: this.randomKeys ? randomUUID : () => name };
    const clicks = this.chance(0.03, `${name} double click`) ? [call, call] : [call];
    const answers = await Promise.all(clicks.map((click) => this.stage.caller.send<RequestView>(click)));
    const [first, second = first] = answers.map(({ data }) => data);
    if (!dequal(first, second)) this.contradicted.push(name);
    const request = first ?? second;
    (request ? this.acknowledged : this.refused).push(name);
    return request;
  }

  private chance(odds: number, question: string): boolean {
    return this.stage.dice(question) < odds;
  }
}
