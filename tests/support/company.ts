import type { Inputs } from "../../server/api/routers/root";
import type { Assent } from "../../server/host/assent";
import type { RequestView } from "../../server/runtime/request-view";

/** People whose name is their username in capitals. `details` adds to them by username. */
export function staff(
  usernames: string,
  details: Record<string, Partial<Inputs["directory"]["savePerson"]>> = {},
): Inputs["directory"]["savePerson"][] {
  return usernames.split(" ").map((username) => ({ username, name: username.toUpperCase(), ...details[username] }));
}

/** The settings of a step that these people approve. */
export function approvedBy(...users: string[]): { approvers: object[] } {
  return { approvers: [{ type: "users", users }] };
}

/** Who can act on a request now. */
export async function holdersOf(assent: Assent, { id }: { id: string }): Promise<string[]> {
  const { openTasks } = await assent.as("admin").processInstance.detail({ id });
  return openTasks.flatMap((task) => task.actors).sort();
}

/** Decides on the open task that `username` holds. */
export async function decide(
  assent: Assent,
  username: string,
  { id }: { id: string },
  decision: Partial<Inputs["processTask"]["execute"]> = {},
): Promise<RequestView> {
  const { openTasks } = await assent.as("admin").processInstance.detail({ id });
  const task = openTasks.find(({ actors }) => actors.includes(username));
  if (!task) throw new Error(`Expected ${username} to hold a task of request ${id}`);
  return assent.as(username).processTask.execute({ taskId: task.id, submitType: "AGREE", ...decision });
}
