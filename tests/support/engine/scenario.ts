import assert from "node:assert/strict";
import type { Attribute } from "../../../server/core/definition/attribute";
import { checkFlow } from "../../../server/core/definition/checks";
import type { Flow } from "../../../server/core/definition/flow";
import type { Graph } from "../../../server/core/definition/graph";
import { link } from "../../../server/core/definition/link";
import type { Json } from "../../../server/core/definition/primitives";
import { subflowsOf } from "../../../server/core/definition/subflows";
import * as engine from "../../../server/core/engine";
import { durationMs } from "../../../server/core/engine/calendar";
import { tablesFor } from "../../../server/core/engine/table-rights";
import type { NamedCalendar } from "../../../server/core/engine/world";
import { departments, people } from "./company";
import { checkInvariants, Witness } from "./invariants";
import { findRows, flowTablesOf, type TestTable, testTables } from "./tables";

interface Setting {
  subflows?: Flow[];
  calendar?: engine.Calendar;
  calendars?: NamedCalendar[];
  attributes?: Attribute[];
  /** Stands in for the extensions. Returning `undefined` means that the one asked for is not registered. */
  answer?: (question: engine.Question) => Json | undefined;
}

/** A Monday, at nine in the morning. */
export const monday = Date.UTC(2027, 0, 4, 9);

export function graphOf(flow: Flow, children: Flow[] = []): Graph {
  const subflows = subflowsOf(flow, (name) => children.find((child) => child.name === name));
  const tables = testTables();
  const errors = checkFlow(flow, { subflows, tables }).filter((problem) => problem.severity === "error");
  assert.deepEqual(errors, []);
  return link(flow, subflows, flowTablesOf([flow, ...subflows.values()], tables));
}

export function scenario(flow: Flow, setting: Setting = {}): Scenario {
  return new Scenario(graphOf(flow, setting.subflows), { ...setting });
}

/** One request on the real engine. Its state is saved and loaded, and its invariants checked, at every command. */
export class Scenario {
  state!: engine.State;
  now = monday;
  /** Stands for a balance that can cover no more. */
  refusesDraws = false;
  /** The events of the last command. */
  latest: engine.Event[] = [];
  readonly events: engine.Event[] = [];
  readonly moves: engine.Move[] = [];
  readonly witness = new Witness();
  private people = people();
  private readonly tables = testTables();
  private directory: engine.Directory;

  constructor(
    public graph: Graph,
    private readonly setting: Setting,
  ) {
    this.directory = engine.directoryOf({ people: this.people, departments, ...setting });
  }

  get world(): engine.World {
    return this.worldFor();
  }

  /** The world of a command by `actor`, whose rights the form reads tables with. */
  worldFor(actor?: string): engine.World {
    const directory = { ...this.directory, tables: this.tables };
    return {
      now: this.now,
      directory,
      tables: tablesFor(this.graph, directory, findRows, actor),
      refusesDraws: this.refusesDraws,
    };
  }

  table(name: string): TestTable {
    return this.tables.find((table) => table.name === name) as TestTable;
  }

  start(actor = "ann", form: Record<string, unknown> = {}, rest: Partial<engine.Start> = {}): this {
    return this.accept(engine.start(this.graph, { actor, form, ...rest }, this.worldFor(actor)));
  }

  send(command: engine.Command): this {
    const world = this.worldFor("actor" in command ? command.actor : undefined);
    return this.accept(engine.execute(this.graph, this.state, command, world));
  }

  /** Sends a command about the task that `actor` has open or, failing that, had last. */
  act<Type extends engine.Command["type"]>(
    actor: string,
    type: Type,
    rest: Partial<engine.CommandOf<Type>> = {},
  ): this {
    return this.send({ type, actor, task: this.taskOf(actor), ...rest } as engine.Command);
  }

  /** Each of the people named agrees, in order. */
  agree(actors: string, form?: Record<string, unknown>): this {
    for (const actor of actors.split(" ")) this.act(actor, "Agree", { form });
    return this;
  }

  repair<Type extends engine.Command["type"]>(type: Type, rest: Partial<engine.CommandOf<Type>> = {}): this {
    const incident = engine.incidents(this.state)[0]?.id;
    return this.send({ type, actor: "root", reason: "A test", incident, target: incident, ...rest } as engine.Command);
  }

  /** Changes a person in the directory, and tells the request. */
  change(username: string, facts: Partial<engine.Person>, successor?: string): this {
    this.people = this.people.map((person) => (person.username === username ? { ...person, ...facts } : person));
    this.directory = engine.directoryOf({ people: this.people, departments, ...this.setting });
    const handOver = successor === undefined ? undefined : { from: username, to: successor };
    return this.state ? this.send({ type: "Restaff", handOver }) : this;
  }

  /** Changes the company's calendars or attributes. */
  configure(change: Pick<Setting, "calendar" | "calendars" | "attributes">): this {
    Object.assign(this.setting, change);
    this.directory = engine.directoryOf({ people: this.people, departments, ...this.setting });
    return this;
  }

  /** Lets time pass, and ticks only when the request asked to be woken. */
  wait(duration: string): this {
    const end = this.now + durationMs(duration);
    for (let at = engine.wakeAt(this.state); at !== undefined && at <= end; at = engine.wakeAt(this.state)) {
      this.now = Math.max(at, this.now);
      this.send({ type: "Tick" });
      assert.notEqual(engine.wakeAt(this.state), at, "a tick left its alarm ringing");
    }
    this.now = end;
    return this;
  }

  /** The service answers the latest call of a node. */
  reply(node: string, result: engine.CallResult = { outcome: "applied", output: {} }): this {
    const call = this.eventsOf("CallStarted").findLast((event) => event.node === node)?.call;
    assert(call, `${node} was not called`);
    return this.send({ type: "SettleCall", call, result });
  }

  /** The service answers the undo that is running, which must be of this node. */
  undone(node: string, result: engine.CommandOf<"SettleUndo">["result"] = {}): this {
    const { undoing } = this.witness;
    assert(undoing, "nothing is being undone");
    assert.equal(this.eventsOf("UndoStarted").at(-1)?.node, node);
    return this.send({ type: "SettleUndo", ...undoing, result });
  }

  taskOf(actor: string): number | undefined {
    const open = engine.openTasks(this.state).find((task) => task.actors.includes(actor));
    return open?.id ?? this.eventsOf("TaskOpened").findLast((event) => event.actors.includes(actor))?.task;
  }

  /** The open tasks, as `node:actor,actor`. */
  open(): string[] {
    return engine.openTasks(this.state).map(({ node, actors }) => `${node}:${actors}`);
  }

  incidents(): string[] {
    return engine.incidents(this.state).map(({ node, reason }) => `${node}:${reason}`);
  }

  /** The nodes whose call is out. */
  calling(): string[] {
    return this.state.calls.filter((call) => this.witness.calling.has(call.id)).map((call) => call.node);
  }

  offersTo(username: string): engine.Offers {
    return engine.offersTo(this.graph, this.state, username, this.world);
  }

  eventsOf<Type extends engine.Event["type"]>(type: Type): engine.EventOf<Type>[] {
    return this.events.filter((event): event is engine.EventOf<Type> => event.type === type);
  }

  private accept(first: engine.Transition): this {
    this.latest = [];
    let question = this.save(first);
    while (question) question = this.save(engine.execute(this.graph, this.state, this.answerTo(question), this.world));
    this.events.push(...this.latest);
    checkInvariants(this.graph, this.state, this.directory, this.witness);
    return this;
  }

  private save({ state, events, moves, question }: engine.Transition): engine.Question | undefined {
    const saved = JSON.stringify(state);
    if (events.length === 0 && !question) assert.equal(saved, JSON.stringify(this.state), "changed with no event");
    this.state = JSON.parse(saved);
    for (const event of events) this.witness.see(event);
    this.latest.push(...events);
    this.moves.push(...moves);
    return question;
  }

  private answerTo(question: engine.Question): engine.Command {
    const value = this.setting.answer?.(question);
    return { type: "Answer", token: question.token, answer: value === undefined ? { unregistered: "it" } : { value } };
  }
}

/** The reason for which an action is refused. */
export function reasonOf(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (error instanceof Error && "reason" in error) return String(error.reason);
    throw error;
  }
  return "not refused";
}
