import { incidents, isHeld, openTasks, wakeAt } from "../engine";
import type { Call } from "../engine/state";
import { jobKey } from "../services/job-changes";
import { readRequests, type StoredRequest } from "./requests";
import type { Unit } from "./unit";

const pageSize = 500;

/** `holder` means that nothing in the request's state will ever move it. The others name a row that should exist. */
export type Missing = "holder" | "inbox" | "timer" | "call" | "incident";

export interface Unheld {
  id: string;
  flow: string;
  title: string;
  missing: Missing[];
}

interface HoldingRows {
  inbox: { task: number; username: string }[];
  jobs: { kind: string; key: string | null }[];
  incidents: { number: number }[];
}

/** The open requests that could wait for ever. There should be none. */
export async function findUnheld(unit: Unit): Promise<Unheld[]> {
  const unheld: Unheld[] = [];
  for (let after: bigint | undefined = 0n; after !== undefined; ) {
    const page: (HoldingRows & { id: bigint })[] = await unit.tx.processInstance.findMany({
      where: { endedAt: null, id: { gt: after } },
      orderBy: { id: "asc" },
      take: pageSize,
      select: { id: true, inbox: true, incidents: true, jobs: { select: { kind: true, key: true } } },
    });
    const rowsById = new Map(page.map((rows) => [`${rows.id}`, rows]));
    for (const request of await readRequests(unit, [...rowsById.keys()])) {
      const missing = missingFrom(request, rowsById.get(request.id) as HoldingRows);
      const { name, title } = request.definition.graph.flow;
      if (missing.length > 0) unheld.push({ id: request.id, flow: name, title, missing });
    }
    after = page.at(pageSize - 1)?.id;
  }
  return unheld;
}

function missingFrom({ id, state, directory }: StoredRequest, rows: HoldingRows): Missing[] {
  const inbox = new Set(rows.inbox.map(({ task, username }) => `${task} ${username}`));
  const present: Record<Missing, boolean> = {
    holder: isHeld(state, directory),
    inbox: openTasks(state).every((task) => task.actors.every((username) => inbox.has(`${task.id} ${username}`))),
    timer: wakeAt(state) === undefined || rows.jobs.some(({ kind }) => kind === "timer"),
    call: state.calls.filter(needsJob).every((call) => rows.jobs.some(({ key }) => key === jobKey(id, call.id))),
    incident: incidents(state).every((incident) => rows.incidents.some(({ number }) => number === incident.id)),
  };
  return (Object.keys(present) as Missing[]).filter((part) => !present[part]);
}

function needsJob({ phase, incident }: Call): boolean {
  return phase === "calling" || phase === "stopping" || (phase === "undoing" && incident?.reason !== "UNDO_REFUSED");
}
