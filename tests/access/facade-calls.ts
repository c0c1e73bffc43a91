import type { World } from "../contract/world";

// biome-ignore lint/suspicious/noExplicitAny: each example has an input of its own
type Input = any;

/** The procedure whose rule and example an action of the facade shares, and that example in jeeflow's words. */
export type FacadeCall = [procedure: string, translate?: (input: Input, world: World) => object | Promise<object>];

const byId = ({ id }: Input): object => ({ id });
const onRequest = ({ id }: Input): object => ({ processInstanceId: id });
const withPeople = ({ taskId, users }: Input): object => ({ processTaskId: taskId, actorIds: users });

async function newest(world: World, name: string): Promise<string> {
  return (await world.admin.processDefine.getLastByName({ name })).id;
}

async function start({ flow, form }: Input, world: World): Promise<object> {
  return { processDefineId: await newest(world, flow), ...form };
}

async function openTask({ id }: Input, world: World): Promise<string | undefined> {
  return (await world.admin.processInstance.detail({ id })).openTasks[0]?.id;
}

const calls: Record<string, FacadeCall> = {
  // Whoever may not design gets the flows that they may start.
  "processDefine/page": ["processDefine.drawing", () => ({})],
  "processDefine/detail": ["processDefine.drawing", async ({ flow }, world) => ({ id: await newest(world, flow) })],
  "processDefine/getLastByName": ["processDefine.drawing", ({ flow }) => ({ processDefineName: flow })],
  "processDefine/startAndExecute": ["processDefine.startAndExecute", start],
  "processDefine/deploy": ["processDefine.deploy"],
  "processDefine/redeploy": ["processDefine.redeploy", ({ id, content }) => ({ processDefineId: id, content })],
  "processDefine/upAndDown": ["processDefine.upAndDown", ({ id }) => ({ id, state: 0 })],
  "processDefine/remove": ["processDefine.upAndDown", byId],

  "processDesign/page": ["processDesign.page"],
  "processDesign/detail": ["processDesign.detail", byId],
  "processDesign/listByType": ["processDefine.startable"],
  "processDesign/save": ["processDesign.save", ({ name }) => ({ name })],
  "processDesign/update": ["processDesign.updateDefine", ({ id }) => ({ id, displayName: "Renamed" })],
  "processDesign/updateDefine": ["processDesign.updateDefine", ({ id }) => ({ processDesignId: id, nodes: [] })],
  "processDesign/remove": ["processDesign.remove", byId],
  "processDesign/deploy": ["processDesign.deploy", byId],
  "processDesign/redeploy": ["processDesign.redeploy", byId],

  "processInstance/startAndExecute": ["processInstance.startAndExecute", start],
  "processInstance/stats/overview": ["processInstance.stats.overview"],
  "processInstance/stats/trend": [
    "processInstance.stats.trend",
    ({ from, to }) => ({ start: from, end: to, granularity: "day" }),
  ],
  "processInstance/stats/group": ["processInstance.stats.group"],
  "processInstance/page": ["processInstance.page"],
  "processInstance/ccList": ["processInstance.ccList"],
  "processInstance/detail": ["processInstance.detail"],
  "processInstance/highLight": ["processInstance.detail"],
  "processInstance/approvalRecord": ["processInstance.detail"],
  "processInstance/getAssigneeTextData": ["processInstance.detail"],
  "processInstance/bizData": ["processInstance.detail", onRequest],
  "processInstance/withdraw": ["processInstance.withdraw"],
  "processInstance/createCCInstance": [
    "processInstance.createCCInstance",
    ({ id, users }) => ({ processInstanceId: id, actorIds: users }),
  ],
  "processInstance/updateCCStatus": ["processInstance.updateCCStatus", onRequest],

  "processSurrogate/page": ["processSurrogate.page"],
  "processSurrogate/detail": ["processSurrogate.detail"],
  "processSurrogate/save": [
    "processSurrogate.save",
    ({ deputy, flows }) => ({ surrogate: deputy, processName: flows }),
  ],
  "processSurrogate/update": ["processSurrogate.update", ({ id }) => ({ id, enabled: 0 })],
  "processSurrogate/remove": ["processSurrogate.remove"],

  "processTask/todoList": ["processTask.todoList"],
  "processTask/doneList": ["processTask.doneList"],
  "processTask/detail": ["processInstance.detail", async (input, world) => ({ id: await openTask(input, world) })],
  "processTask/candidatePage": [
    "processInstance.detail",
    async (input, world) => ({ processTaskId: await openTask(input, world) }),
  ],
  "processTask/latest": ["processInstance.detail", onRequest],
  "processTask/jumpAbleTaskNameList": ["processInstance.detail", onRequest],
  "processTask/execute": ["processTask.execute", ({ taskId }) => ({ processTaskId: taskId })],
  "processTask/transfer": ["processTask.transfer", ({ taskId, to }) => ({ processTaskId: taskId, toActor: to })],
  "processTask/addCandidate": ["processTask.addCandidate", withPeople],
  "processTask/surrogate": ["processTask.surrogate", withPeople],
  "processTask/aidant": ["processTask.consult", withPeople],
  "processTask/removeTaskActor": ["processTask.removeTaskActor", withPeople],
  "processTask/recall": ["processTask.takeBack", ({ taskId }) => ({ processTaskId: taskId })],
  "processTask/revokeDynamicCountersign": [
    "processTask.removeTaskActor",
    async ({ taskId }, { assent }) => {
      await assent.as("bob").processTask.consult({ taskId, users: ["zed"] });
      return { processTaskId: taskId };
    },
  ],
};

export function facadeCallOf(address: string): FacadeCall {
  const call = calls[address.slice("/wf/".length)];
  if (!call) throw new Error(`${address} has no rule. Name its procedure in tests/access/facade-calls.ts`);
  return call;
}
