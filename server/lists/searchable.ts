import type { Graph } from "../definition/graph";
import type { Directory, Event, State } from "../engine";
import { type Circles, everyone } from "./circles";
import { numberOf } from "./number";
import { textsOf } from "./value-text";
import { wordFor, wordsIn } from "./words";

/** A row of `request_text`. Words have spaces between them. */
export type Searchable = {
  id: string;
  words: string;
  /** The same words by circle, as JSON, if not everyone may read them all. */
  circles?: string;
};

/** As many of the longest words as fit the megabyte of a `tsvector`. */
const maxWords = 10_000;

export function changesText({ type }: Event): boolean {
  return type === "RequestStarted" || type === "FormEdited" || type === "RequestMigrated";
}

export function searchableOf(
  { id, businessKey, state }: { id: string; businessKey: string | null; state: State },
  { flow, fields }: Graph,
  circles: Circles,
  directory: Directory,
): Searchable {
  const heading = [id, flow.title, state.starter, directory.person(state.starter)?.name ?? "", businessKey ?? ""];
  const texts = new Map([[everyone, heading]]);
  for (const [key, value] of Object.entries(state.form)) {
    if (typeof value === "boolean") continue;
    const field = fields.find((field) => field.key === key);
    const circle = circles.of(key);
    texts.set(circle, [...(texts.get(circle) ?? []), ...textsOf(field, value, directory)]);
  }

  // Each circle has a fixed share, so that a hidden value has no effect on what the others can find.
  const share = maxWords / (1 + Object.keys(circles.insiders ?? {}).length);
  const words = new Map(
    [...texts].map(([circle, all]) => [circle, [...new Set(wordsIn(all.join(" ")))].slice(0, share).join(" ")]),
  );
  words.set(everyone, `${wordFor(numberOf(flow.name, id))} ${words.get(everyone)}`);
  return {
    id,
    words: [...words.values()].join(" "),
    circles: words.size > 1 ? JSON.stringify(Object.fromEntries(words)) : undefined,
  };
}
