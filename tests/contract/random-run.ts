import { type Command, isOpen, wakeAt } from "../../server/core/engine";
import { durationMs } from "../../server/core/engine/calendar";
import { Refusal } from "../../server/core/refusal";
import type { Assent } from "../../server/host/assent";
import { runCommand } from "../../server/runtime/actions/action";
import { readRequests, type StoredRequest } from "../../server/runtime/transaction/requests";
import { transact } from "../../server/runtime/transaction/unit-of-work";
import { testAssent } from "../support/assent";
import { departments, people } from "../support/engine/company";
import type { Dice } from "../support/engine/dice";
import { randomCommand, randomForm } from "../support/engine/random-command";
import { checkHoldings, withDraws } from "../support/engine/random-draws";
import { randomFlows, usernames } from "../support/engine/random-flow";
import { monday } from "../support/engine/scenario";
import { saveTestTables } from "../support/tables";
import { checkDerivedRows } from "./derived-rows";

/** The engine's random flows and commands, through the real runtime. It plays the worker's part itself. */
export class RandomRun {
  readonly ids: string[] = [];
  readonly accepted = new Map<Command["type"], number>();
  /** The kinds of row that were compared with a state. */
  readonly compared = new Set<string>();
  private flows = 0;

  private constructor(
    readonly assent: Assent,
    private readonly clock: { now: number },
  ) {}

  static async on(databaseUrl: string): Promise<RandomRun> {
    const clock = { now: monday };
    const assent = await testAssent({
      databaseUrl,
      now: () => clock.now,
      config: { approverRules: { desk: () => ["gus", "ann"] }, handlers: { echo: ({ input }) => input } },
    });
    const users = people().map(({ standIns: _, ...person }) => person);
    await assent.as("admin").directory.import({ users, departments });
    await saveTestTables(assent);
    await assent.as("admin").balance.save({ name: "budget", title: "Budget", currency: "USD" });
    return new RandomRun(assent, clock);
  }

  async publish(dice: Dice): Promise<string> {
    const { flow, subflows } = withDraws(randomFlows(dice, `random${++this.flows}`));
    // Enough for the flow's requests to start, but not for every edit or sub-process.
    for (const [account, amount] of Object.entries({ main: "1000", sub: "200" })) {
      await this.assent.as("root").balance.grant({ balance: "budget", account, amount, reason: flow.name });
    }
    for (const content of [...subflows, flow]) await this.assent.as("root").processDefine.deploy({ content });
    return flow.name;
  }

  /** Starts a request, and leaves it wherever its turns run out. */
  async play(flow: string, dice: Dice): Promise<void> {
    const form = { amount: 100, ...randomForm(dice) };
    const started = await this.assent.as("ann").processInstance.startAndExecute({ flow, form }).catch(unlessRefused);
    if (!started) return;
    const { id } = started;
    this.ids.push(id);
    let [request] = (await this.read([id])) as [StoredRequest];

    for (let turns = dice.below(80); turns > 0; turns--) {
      if (dice.oneIn(12)) this.clock.now += durationMs(dice.pick(["20m", "3h", "2d"]));
      const { state, definition, directory } = request;
      const isDue = (wakeAt(state) ?? Infinity) <= this.clock.now;
      const view = { graph: definition.graph, state, world: { now: this.clock.now, directory } };
      const command: Command = isDue ? { type: "Tick" } : randomCommand(view, dice);
      if (!isOpen(state) && command.type === "Tick") return;
      request = (await this.send(id, command)) ?? request;
    }
  }

  /** Someone leaves, comes back or names a stand-in, which reaches into every request that waits for them. */
  async stir(dice: Dice): Promise<void> {
    const { directory, processSurrogate } = this.assent.as("root");
    // Ann starts every request, and so stays.
    const [username, other] = [dice.pick(usernames.filter((each) => each !== "ann")), dice.pick(usernames)];
    const change = dice.pick<() => Promise<unknown>>([
      () => directory.deactivate({ username, successor: dice.sometimes(2, [other]) }),
      () => directory.import({ users: usernames.map((each) => ({ username: each, active: true })) }),
      () => processSurrogate.save({ holder: username, deputy: other }),
    ]);
    await change().catch(unlessRefused);
  }

  read(ids: string[]): Promise<StoredRequest[]> {
    return transact(this.assent.runtime, (unit) => readRequests(unit, ids), { readOnly: true });
  }

  private async send(id: string, command: Command): Promise<StoredRequest | undefined> {
    const request = await transact(this.assent.runtime, (unit) => runCommand(unit, id, command)).catch(unlessRefused);
    if (!request) return undefined;
    this.accepted.set(command.type, (this.accepted.get(command.type) ?? 0) + 1);
    checkHoldings(request.state);
    for (const kind of await checkDerivedRows(this.assent.runtime.pool, request)) this.compared.add(kind);
    return request;
  }
}

function unlessRefused(error: Error): undefined {
  const refused = [error, error.cause].find((each) => each instanceof Refusal);
  if (!refused || refused.kind === "unavailable") throw error;
}
