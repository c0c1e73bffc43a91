/** What agreeing is called on all these tasks, if their steps have the same word for it. */
export function sharedVerb(tasks: { verb?: string }[]): string | undefined {
  const verb = tasks[0]?.verb;
  return tasks.every((task) => task.verb === verb) ? verb : undefined;
}
