/** What of a person's work can change. `requests` are those that they started or took part in. */
export const topics = ["todo", "copies", "incidents", "requests", "notices"] as const;

export type Topic = (typeof topics)[number];

/** A change names only topics. The page then repeats its queries, so access rights are checked in just one place. */
export interface Change {
  topics: Topic[];
}
