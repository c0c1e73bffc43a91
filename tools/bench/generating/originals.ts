import { pino } from "pino";
import type { Inputs } from "../../../server/api/routers/root";
import type { FlowInput } from "../../../server/core/definition/flow";
import { createAssent } from "../../../server/host/assent";
import { builtIn } from "../../../server/runtime/directory/built-in";

/** The originals start at this moment, and have one action an hour. */
export const epoch = new Date("2020-01-01T00:00:00Z");

/**
 * The placeholder people of the originals, whom each copy replaces with its own. The username `zzstarter` has the name
 * `Yystarter`.
 */
export const parts = ["starter", "manager", "reviewer", "clerk"] as const;

const titles = [
  "Expense claim",
  "请假申请",
  "Purchase order",
  "差旅报销",
  "Contract review",
  "用章申请",
  "Overtime",
  "Equipment shared",
  "Training course",
  "付款申请",
  "System access",
  "Business trip",
];

export const flowNames = titles.map((_, place) => `company-${place + 1}`);

/** The actions that a request gets, and how many requests in twenty get them. */
const fates: [actions: ("AGREE" | "REJECT" | "withdraw")[], share: number][] = [
  [["AGREE", "AGREE", "AGREE"], 14],
  [["AGREE", "REJECT"], 1],
  [["withdraw"], 1],
  [[], 1],
  [["AGREE"], 2],
  [["AGREE", "AGREE"], 1],
];

const form = {
  subject: "zzsubject",
  amount: "7777.77",
  note: "zznote",
  account: "zzaccount",
  lines: [{ what: "zzsubject", cost: "7777.77" }],
};

/** The one flow whose form has dates. Each copy moves them to the week after it began. */
export const leaveFlow = flowNames[1] as string;
export const period = { from: "2020-02-03", to: "2020-02-07" };

/** Imports the people, publishes the flows, and plays each fate of each. Gives twenty request ids for every flow. */
export async function playOriginals(
  databaseUrl: string,
  users: NonNullable<Inputs["directory"]["import"]["users"]>,
): Promise<string[]> {
  let now = epoch.getTime();
  const secret = "nothing is sealed while a company is made";
  const assent = createAssent({ databaseUrl, secret, now: () => now, log: pino({ level: "warn" }) });
  const { directory, processDefine } = assent.as(builtIn.username);
  const starter = assent.as("zzstarter").processInstance;
  const ids: string[] = [];
  try {
    const players = parts.map((part) => ({ username: `zz${part}`, name: `Yy${part}` }));
    await directory.import({ users: [...users, ...players.map((each) => ({ ...each, manager: managerOf(each) }))] });
    await directory.savePerson({ username: "admin", name: "Admin", access: "administrator" });

    for (const [place, flow] of flowNames.entries()) {
      await processDefine.deploy({ content: flowAt(place) });
      for (const [actions, share] of fates) {
        now = epoch.getTime();
        let request = await starter.startAndExecute({ flow, form: flow === leaveFlow ? { ...form, period } : form });
        for (const submitType of actions) {
          now += 3_600_000;
          const { id: taskId = "", actors: [actor = ""] = [] } = request.openTasks[0] ?? {};
          request = await (submitType === "withdraw"
            ? starter.withdraw({ id: request.id })
            : assent.as(actor).processTask.execute({ taskId, submitType }));
        }
        ids.push(...Array<string>(share).fill(request.id));
      }
    }
    return ids;
  } finally {
    await assent.close();
  }
}

function managerOf({ username }: { username: string }): string | undefined {
  return username === "zzstarter" ? "zzmanager" : undefined;
}

/** Every third flow hides a field and sends a copy, and every fourth has a deadline. */
function flowAt(place: number): FlowInput {
  const isGuarded = place % 3 === 0;
  const fields = isGuarded ? ({ account: "hidden" } as const) : undefined;
  const deadline = place % 4 === 2 ? ({ due: { after: "2h", clock: "elapsed" } } as const) : undefined;
  const to = (part: string): { type: "users"; users: string[] }[] => [{ type: "users", users: [`zz${part}`] }];
  const nodes: FlowInput["nodes"] = [
    { id: "start", type: "start" },
    { id: "manager", type: "approval", title: "Manager", approvers: [{ type: "manager" }], fields },
    { id: "review", type: "approval", title: "Review", approvers: to("reviewer"), fields, deadline },
    { id: "finance", type: "approval", title: "Finance", approvers: to("clerk") },
    ...(isGuarded ? [{ id: "copy", type: "copy" as const, to: to("reviewer"), fields }] : []),
    { id: "end", type: "end" },
  ];
  return {
    format: 1,
    name: flowNames[place] as string,
    title: titles[place] as string,
    owners: { users: ["owner"] },
    batch: true,
    form: [
      { key: "subject", type: "text", label: "Subject" },
      { key: "amount", type: "money", currency: "USD", label: "Amount" },
      { key: "note", type: "longText", label: "Note" },
      { key: "account", type: "text", label: "Bank account" },
      ...(flowNames[place] === leaveFlow ? [{ key: "period", type: "dateRange", label: "Period" } as const] : []),
      {
        key: "lines",
        type: "table",
        label: "Lines",
        columns: [
          { key: "what", type: "text", label: "What" },
          { key: "cost", type: "money", currency: "USD", label: "Cost" },
        ],
      },
    ],
    nodes,
    edges: nodes.slice(1).map(({ id }, before) => ({ from: nodes[before]?.id as string, to: id })),
  };
}
