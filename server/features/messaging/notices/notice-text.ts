import type { Notice } from "../../../core/notice-kinds";
import type { Visibility } from "../../../core/visibility/visibility";
import type { Action } from "../../../db/store/history";
import { eventIdOf } from "../../../runtime/ids";
import type { StoredRequest } from "../../../runtime/transaction/requests";
import type { Reading } from "../../people/preferences";
import { timelineOf } from "../../requests/timeline/timeline";

export interface NoticeText {
  sentences: string[];
  /** The actor's own words. */
  comment?: string;
}

/**
 * A notice's text comes from the timeline, and so hides the same values. For a task or an outcome, it also says what
 * led to it.
 */
export function noticeTextOf(
  request: StoredRequest,
  action: Action,
  notice: Notice,
  visibility: Visibility,
  reading: Reading,
): NoticeText {
  const entries = timelineOf(request, [action], visibility, reading);
  const ownId = eventIdOf(request.id, action.seq, notice.event, action.at.getTime());
  const own = entries.find(({ id }) => id === ownId);
  const hasCause = notice.kind === "task" || notice.kind === "outcome";
  const cause = hasCause ? entries.find(({ actor, changes }) => actor && !changes) : undefined;
  return { sentences: [cause, own].flatMap((entry) => entry?.text ?? []), comment: (cause ?? own)?.comment };
}
