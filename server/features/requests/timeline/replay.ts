import type { Graph } from "../../../core/definition/graph";
import type { Values } from "../../../core/definition/primitives";
import type { Event, State } from "../../../core/engine";
import { actorsIn, addPeople, removePeople } from "../../../core/engine/people/readers";
import { Visibility } from "../../../core/visibility/visibility";

/** Follows history, and knows at each point what the form held and who could read it. */
export class Replay {
  private readonly form = new Map<string, Values[string]>();
  private readonly readers: State["readers"] = {};
  /** By node, the people who acted there or got a copy. They can still read its fields after their task closes. */
  private readonly staying: State["readers"] = {};

  constructor(
    private readonly graph: Graph,
    private readonly state: State,
  ) {}

  apply(event: Event): void {
    if (event.type === "RequestStarted") {
      for (const [key, value] of Object.entries(event.form)) this.form.set(key, value);
    } else if (event.type === "FormEdited") {
      for (const [key, { to }] of Object.entries(event.changes)) {
        if (to === null) this.form.delete(key);
        else this.form.set(key, to);
      }
    } else if (event.type === "TaskOpened") {
      addPeople(this.readers, event.node, event.actors);
    } else if (event.type === "TaskClosed") {
      const leaving = event.actors.filter((person) => !this.staying[event.node]?.includes(person));
      removePeople(this.readers, event.node, leaving);
    } else if (event.type === "RequestCopied" && event.node) {
      // A copy that a person sends to the starter gives the starter no right to this node's fields.
      this.admit(
        event.node,
        event.users.filter((person) => !event.actor || person !== this.state.starter),
      );
    }
    for (const { node, people } of actorsIn([event])) this.admit(node, people);
  }

  seenBy(username: string): Values {
    const visibility = new Visibility(
      this.graph,
      { ...this.state, readers: this.readers },
      { username, standing: "none" },
    );
    return visibility.only(Object.fromEntries(this.form));
  }

  private admit(node: string, people: string[]): void {
    addPeople(this.readers, node, people);
    addPeople(this.staying, node, people);
  }
}
