import type { StoredRequest } from "../../../runtime/transaction/requests";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { type Named, named, titleOf } from "../naming";

export type Approval = {
  step: string;
  by: Named;
  /** Whom they stood in for. */
  for?: Named;
  at: string;
};

/** When each task of some requests was approved, by `<request> <task>`. */
export type ApprovalTimes = ReadonlyMap<string, number>;

export async function approvalTimes({ tx }: UnitOfWork, ids: readonly string[]): Promise<ApprovalTimes> {
  // One text is many times quicker to receive than a row for each task.
  const [{ times }] = await tx.$queryRaw<[{ times: string | null }]>`
    SELECT json_agg(json_build_array(instance_id || ' ' || task, date_part('epoch', done_at)))::text AS times
    FROM done_task WHERE instance_id = ANY (${`{${ids}}`}::text::bigint[]) AND outcome = 'agreed'`;
  return new Map(JSON.parse(times ?? "[]"));
}

/**
 * The approvals that people gave and that still count, oldest first. They come from the trail, so one that a return, an
 * edit or a take-back has voided is not among them. Nor is a step that passed by itself.
 */
export function approvalsOf({ id, state, definition, directory }: StoredRequest, times: ApprovalTimes): Approval[] {
  const { graph } = definition;
  const approvals = [...state.trail, ...state.tokens].flatMap(({ node, ballot }) =>
    (ballot?.seats ?? []).flatMap(({ id: task, vote }): Approval[] => {
      const seconds = times.get(`${id} ${task}`);
      if (!vote?.agreed || !vote.by || seconds === undefined) return [];
      const at = new Date(Math.round(seconds * 1_000)).toISOString();
      const [by, holder] = [named(directory, vote.by), vote.for ? named(directory, vote.for) : undefined];
      return [{ step: titleOf(graph, node), by, for: holder, at }];
    }),
  );
  return approvals.sort((one, other) => Number(one.at > other.at) - Number(one.at < other.at));
}
