import type { Inputs } from "../../../server/api/routers/root";
import type { Assent } from "../../../server/host/assent";
import type { RequestView } from "../../../server/runtime/request-view";

type Decision = Partial<Inputs["processTask"]["execute"]>;

/** One request that `ann` starts, followed through the procedures. */
export class Journey {
  private constructor(
    private readonly assent: Assent,
    public request: RequestView,
  ) {}

  static async start(assent: Assent, input: Inputs["processInstance"]["startAndExecute"]): Promise<Journey> {
    return new Journey(assent, await assent.as("ann").processInstance.startAndExecute(input));
  }

  /** The open tasks as `node:person`, or how the request ended. */
  get now(): string {
    const { state, openTasks, incidents } = this.request;
    const tasks = openTasks.flatMap(({ node, actors }) => actors.map((actor) => `${node}:${actor}`));
    return [...tasks, ...incidents.map(({ node, reason }) => `${node}!${reason}`)].sort().join(" ") || state;
  }

  taskOf(person: string): string {
    const task = this.request.openTasks.find(({ actors }) => actors.includes(person));
    if (!task) throw new Error(`Expected a task for ${person}, but found ${this.now}`);
    return task.id;
  }

  async act(person: string, submitType: Decision["submitType"] = "AGREE", more: Decision = {}): Promise<string> {
    const input = { taskId: this.taskOf(person), submitType, ...more };
    this.request = await this.assent.as(person).processTask.execute(input);
    return this.now;
  }

  async agree(...people: string[]): Promise<string> {
    for (const person of people) await this.act(person);
    return this.now;
  }
}
