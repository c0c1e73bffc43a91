import type { Graph } from "../../../core/definition/graph";
import type { Values } from "../../../core/definition/primitives";
import type { Event, EventOf, State } from "../../../core/engine";
import { Sight } from "../../../core/visibility/sight";
import type { Action } from "../../../db/store/history";
import { isDecision } from "../../../db/store/rows";
import { eventIdOf } from "../../../runtime/ids";
import type { StoredRequest } from "../../../runtime/transaction/requests";
import type { Reading } from "../../people/preferences";
import type { Named } from "../naming";
import { isTold, sentenceOf, type ToldType } from "./sentence";
import { Wording } from "./wording";

export interface Entry {
  /** The id that listeners get with the same event. */
  id: string;
  /** The number of the action that it is part of. */
  action: number;
  type: ToldType;
  at: string;
  text: string;
  node?: string;
  actor?: Named;
  /** The holder that `actor` stood in for. */
  for?: Named;
  /** The actor's own words: a comment, or an administrator's reason. */
  comment?: string;
  changes?: EventOf<"FormEdited">["changes"];
  /** On a decision: the values that the person had before them. */
  seen?: Values;
}

export function timelineOf(request: StoredRequest, history: Action[], sight: Sight, reading: Reading): Entry[] {
  const { graph } = request.definition;
  const { locale, timeZone = request.directory.calendar.timeZone } = reading;
  const replay = new Replay(graph, request.state);

  return history.flatMap(({ seq, at, events, names }) => {
    const words = new Wording(locale, graph, names, timeZone);
    const named = (username?: string): Named | undefined =>
      username === undefined ? undefined : { username, name: words.person(username) };

    return events.flatMap((event, index): Entry[] => {
      replay.apply(event);
      const changes = event.type === "FormEdited" ? sight.only(event.changes) : undefined;
      if (!isTold(event) || (changes && Object.keys(changes).length === 0)) return [];
      const said: { type: string; node?: string; actor?: string; for?: string; comment?: string } = event;
      return [
        {
          id: eventIdOf(request.id, seq, index, at.getTime()),
          action: seq,
          type: event.type,
          at: at.toISOString(),
          text: sentenceOf(event, graph, sight, words),
          node: said.node,
          actor: named(said.actor),
          for: named(said.actor && said.for),
          comment: "actor" in event && "reason" in event ? event.reason : said.comment,
          changes,
          seen:
            isDecision(event) && event.type !== "TaskTakenBack" ? sight.only(replay.seenBy(event.actor)) : undefined,
        },
      ];
    });
  });
}

/** Follows history, and knows at each point what the form held and who could read it. */
class Replay {
  private readonly form = new Map<string, Values[string]>();
  private readonly readers: State["readers"] = {};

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
      this.admit(event.node, event.actors);
    } else if (event.type === "RequestCopied" && event.node) {
      this.admit(event.node, event.users);
    }
  }

  seenBy(username: string): Values {
    const sight = new Sight(this.graph, { ...this.state, readers: this.readers }, { username, standing: "none" });
    return sight.only(Object.fromEntries(this.form));
  }

  private admit(node: string, people: string[]): void {
    this.readers[node] ??= [];
    this.readers[node].push(...people);
  }
}
