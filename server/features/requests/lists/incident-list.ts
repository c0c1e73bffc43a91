import { administeredVersions, type Reader } from "../../../runtime/actions/access";
import { idOf } from "../../../runtime/ids";
import { cursorAt, cut, type Page, type Window } from "../../../runtime/paging";
import { type RequestView, requestView } from "../../../runtime/request-view";
import { titleOf } from "../naming";
import { listed, type RequestRow } from "./request-row";

export type IncidentItem = RequestView["incidents"][number] & {
  instanceId: string;
  step: string;
  /** The incident's `steps`, with their titles. */
  toCompare?: { id: string; title: string }[];
  raisedAt: string;
  request: RequestRow;
};

export async function incidentList(reader: Reader, { limit, cursor }: Window): Promise<Page<IncidentItem>> {
  const { unit, me } = reader;
  const versions = await administeredVersions(reader);
  const mine = versions && { instance: { defineId: { in: versions } } };
  const found = await unit.tx.incident.findMany({
    where: {
      ...mine,
      OR: cursor && [
        { raisedAt: { lt: cursor.at } },
        { raisedAt: cursor.at, instanceId: { lt: cursor.instanceId } },
        { raisedAt: cursor.at, instanceId: cursor.instanceId, number: { lt: cursor.number } },
      ],
    },
    orderBy: [{ raisedAt: "desc" }, { instanceId: "desc" }, { number: "desc" }],
    take: limit + 1,
  });
  const { rows, nextCursor } = cut(found, limit, (row) => cursorAt({ ...row, at: row.raisedAt }));

  const items = await listed(unit, me, rows, ({ number, node, raisedAt }, { request, row }) =>
    requestView(request)
      .incidents.filter(({ id }) => id === idOf(request.id, number))
      .map((incident) => ({
        ...incident,
        instanceId: request.id,
        step: titleOf(request.definition.graph, node),
        toCompare: incident.steps?.map((id) => ({ id, title: titleOf(request.definition.graph, id) })),
        raisedAt: raisedAt.toISOString(),
        request: row,
      })),
  );
  return { items: items.flat(), total: await unit.tx.incident.count({ where: mine }), nextCursor };
}
