import type { Person } from "../engine";
import { involves } from "../engine";
import type { Reading } from "../personal/preferences";
import { standingOf } from "../runtime/access";
import type { StoredRequest } from "../runtime/requests";
import type { Action } from "../store/history";
import { timelineOf } from "../timeline/timeline";
import { Sight } from "../views/sight";
import type { Notice } from "./kinds";

export interface Story {
  sentences: string[];
  /** The actor's own words. */
  comment?: string;
}

/** Rights are those of the moment of reading. Someone who no longer owns a flow has none. */
export function sightOf({ definition, state, directory }: StoredRequest, reader: Person): Sight | undefined {
  const { username } = reader;
  const standing = standingOf(definition.graph.flow, reader, directory);
  if (standing === "none" && !involves(state, username)) return undefined;
  return new Sight(definition.graph, state, { username, standing });
}

/** A notice says what the timeline says, and so hides what it hides. A task or an outcome also tells what led to it. */
export function storyOf(request: StoredRequest, action: Action, notice: Notice, sight: Sight, reading: Reading): Story {
  const entries = timelineOf(request, [action], sight, reading);
  const own = entries.find(({ id }) => id.endsWith(`-${notice.event}`));
  const hasCause = notice.kind === "task" || notice.kind === "outcome";
  const cause = hasCause ? entries.find(({ actor, changes }) => actor && !changes) : undefined;
  return { sentences: [cause, own].flatMap((entry) => entry?.text ?? []), comment: (cause ?? own)?.comment };
}
