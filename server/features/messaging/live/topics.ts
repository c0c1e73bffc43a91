/** What of a person's work can change. `requests` are those that they started or took part in. */
export const topics = ["todo", "copies", "incidents", "requests", "notices"] as const;

export type Topic = (typeof topics)[number];

/** It holds no data, so that what a person may read is decided in one place: the queries that they then repeat. */
export interface Change {
  topics: Topic[];
}
