import type { NoticeKind } from "../../../core/notice-kinds";
import type { Prisma } from "../../../db/generated/client";
import { actionsAt } from "../../../db/store/history";
import type { Reader } from "../../../runtime/actions/access";
import { visibilityOf } from "../../../runtime/actions/access";
import { cursorAt, cut, type Page, type Window } from "../../../runtime/paging";
import { readOutlines } from "../../../runtime/transaction/requests";
import type { UnitOfWork } from "../../../runtime/transaction/unit-of-work";
import { preferencesOf, type Reading } from "../../people/preferences";
import { type RequestRow, rowOf } from "../../requests/lists/request-row";
import { publishChange } from "../live/publish";
import { type NoticeText, noticeTextOf } from "./notice-text";

const keptForMs = 90 * 86_400_000;

export interface NoticeItem extends NoticeText {
  id: string;
  kind: NoticeKind;
  at: string;
  unread: boolean;
  request: RequestRow;
}

export async function noticeList(
  { unit, me }: Reader,
  { limit, cursor, ...reading }: Window & Reading,
): Promise<Page<NoticeItem>> {
  const { tx } = unit;
  const { notInApp } = await preferencesOf(tx, me.username);
  const where = { username: me.username, kind: { notIn: notInApp } };
  const older = cursor && [
    { at: { lt: cursor.at } },
    { at: cursor.at, instanceId: { lt: cursor.instanceId } },
    { at: cursor.at, instanceId: cursor.instanceId, seq: { lt: cursor.number } },
  ];
  const found = await tx.notice.findMany({
    where: { ...where, OR: older },
    orderBy: [{ at: "desc" }, { instanceId: "desc" }, { seq: "desc" }],
    take: limit + 1,
  });
  const { rows, nextCursor } = cut(found, limit, (row) => cursorAt({ ...row, number: row.seq }));
  const requests = await readOutlines(unit, [...new Set(rows.map(({ instanceId }) => instanceId))]);
  const actions = await actionsAt(tx, rows);

  const items = rows.flatMap(({ instanceId, seq, event, at, unread, ...row }): NoticeItem[] => {
    const id = `${instanceId}-${seq}`;
    const kind = row.kind as NoticeKind;
    const action = actions.get(id);
    const request = requests.find((request) => request.id === `${instanceId}`);
    const visibility = request && visibilityOf(request, me);
    if (!request || !action || !visibility) return [];
    const text = noticeTextOf(request, action, { kind, event }, visibility, reading);
    return [{ id, kind, at: at.toISOString(), unread, ...text, request: rowOf(request, visibility) }];
  });
  return { items, total: await tx.notice.count({ where }), nextCursor };
}

export async function markRead({ unit, me }: Reader, which?: Prisma.NoticeWhereInput): Promise<{ count: number }> {
  const { username } = me;
  const { count } = await unit.tx.notice.updateMany({
    where: { ...which, username, unread: true },
    data: { unread: false },
  });
  if (count > 0) publishChange(unit, "notices", [username]);
  return { count };
}

export async function forgetOldNotices({ tx, now }: UnitOfWork): Promise<void> {
  await tx.notice.deleteMany({ where: { at: { lt: new Date(now - keptForMs) } } });
}
