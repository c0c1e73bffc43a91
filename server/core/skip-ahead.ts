/** Nine digits always fit PostgreSQL's integer. */
const most = 999_999_999;

/**
 * The next value of a counter that callers send back, such as a task's id or a revision. It skips up to a million
 * values, as chosen by `random`, from 0 to 1. So if a restore sets the counter back, a value that an open page still
 * holds is not given to something else. The steps shrink as the values left do, so that they never run out.
 */
export function skipAhead(last: number, random = 0): number {
  return last + 1 + Math.floor((random * Math.max(0, most - last)) / 1_000);
}
