import { IANAZone } from "luxon";

const dayMs = 86_400_000;

/**
 * Writes moments as `2027-01-31 09:30:00` in a zone. Asking a zone for its offset is slow, so it is asked about each
 * moment only on a day when its clocks change.
 */
export function timeTextIn(timeZone: string): (moment: string | Date | undefined) => string | undefined {
  const zone = IANAZone.create(timeZone);
  const offsets = new Map<number, number>();
  function offsetOn(day: number): number {
    if (!offsets.has(day)) offsets.set(day, zone.offset(day * dayMs));
    return offsets.get(day) as number;
  }

  return (moment) => {
    const ms = moment ? new Date(moment).getTime() : Number.NaN;
    if (Number.isNaN(ms)) return undefined;
    const day = Math.floor(ms / dayMs);
    const minutes = offsetOn(day) === offsetOn(day + 1) ? offsetOn(day) : zone.offset(ms);
    return new Date(ms + Math.round(minutes * 60_000)).toISOString().slice(0, -5).replace("T", " ");
  };
}
