import type { Inputs } from "../../server/api/routers/root";
import type { Assent } from "../../server/host/assent";
import type { RequestView } from "../../server/runtime/request-view";
import { sketch } from "./sketch";

/** Ann reports to Bob. Olga owns every flow, and Zed has no part in any. */
export const people = [
  { username: "ann", name: "Ann Ash", manager: "bob" },
  { username: "bob", name: "Bob Birch" },
  { username: "cat", name: "Cat Cedar" },
  { username: "dan", name: "Dan Deal" },
  { username: "olga", name: "Olga Oak" },
  { username: "zed", name: "Zed Zane" },
];

type Decision = Partial<Inputs["processTask"]["execute"]>;

export interface Office {
  /** Publishes a `sketch` under a new name, and gives the name. A step named after a person goes to that person. */
  publish(paths: string, nodes?: Parameters<typeof sketch>[1], rest?: object): Promise<string>;
  /** Starts a request as Ann. */
  start(flow: string, form?: Record<string, unknown>): Promise<RequestView>;
  /** Decides the person's task on the request, by default with a yes. */
  decide(username: string, request: RequestView, decision?: Decision): Promise<RequestView>;
}

export function officeOf(assent: Assent): Office {
  let flows = 0;
  return {
    async publish(paths, nodes = {}, rest = {}) {
      const steps = people.map(({ username, name }) => [
        username,
        {
          title: `${name.split(" ")[0]}'s step`,
          approvers: [{ type: "users", users: [username] }],
          ...nodes[username],
        },
      ]);
      const settings = { name: `flow-${++flows}`, owners: { users: ["olga"] }, ...rest };
      const content = sketch(paths, { ...nodes, ...Object.fromEntries(steps) }, settings);
      return (await assent.as("admin").processDefine.deploy({ content })).name;
    },
    start: (flow, form = {}) => assent.as("ann").processInstance.startAndExecute({ flow, form }),
    decide: (username, request, decision) =>
      assent.as(username).processTask.execute({ taskId: taskOf(username, request), submitType: "AGREE", ...decision }),
  };
}

export function taskOf(username: string, { id, openTasks }: RequestView): string {
  const task = openTasks.find(({ actors }) => actors.includes(username));
  if (!task) throw new Error(`Expected ${username} to hold a task on request ${id}`);
  return task.id;
}

/** Who can act now. */
export function holdersOf({ openTasks }: RequestView): string[] {
  return openTasks.flatMap(({ actors }) => actors).sort();
}
