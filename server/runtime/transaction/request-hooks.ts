import type { Event } from "../../core/engine/event";
import type { State } from "../../core/engine/state";
import type { StoredRequest } from "./requests";
import type { UnitOfWork } from "./unit-of-work";

/** What one action did to one request. */
export interface RequestChange {
  /** The request as the action leaves it. */
  request: StoredRequest;
  /** The state that was stored before the action. A request that is just starting has none. */
  before?: State;
  events: Event[];
  /** Absent when a timer or a service's reply moved the request. */
  actor?: string;
}

/** How a feature takes part in the life of requests. Every hook runs inside the action's transaction. */
export interface RequestHooks {
  /**
   * For an action that must fit what is stored, such as a balance. It may lock and read, and refuses by throwing. It
   * changes nothing itself: the function that it gives adds its rows, once every check has passed. So a refused item of
   * a batch leaves nothing behind, with no savepoint. It returns undefined for an action that does not concern it.
   */
  checkAction?(unit: UnitOfWork, change: RequestChange): Promise<() => void> | undefined;
  /** Adds rows and jobs to `unit.pending`, so that they go out in the action's one write. It sends no statement. */
  onAction?(unit: UnitOfWork, change: RequestChange): void;
  /**
   * Returns work that needs statements of its own, or undefined if this action has none. The work runs once the action
   * is written, and rolls it back by throwing. Only an action that has such work pays for the savepoint around it.
   */
  afterWrite?(change: RequestChange): ((unit: UnitOfWork) => Promise<void>) | undefined;
  /** Runs just before these requests, which are locked, are deleted. */
  onRemove?(unit: UnitOfWork, requests: StoredRequest[], actor: string): void | Promise<void>;
}
