import { DateTime } from "luxon";
import { useTimeZone } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { Input } from "./controls";

/** Shows the clock of the reader's time zone, and gives an ISO moment, or "" for none. */
export function MomentInput({ initial, onChange }: { initial: string; onChange: (moment: string) => void }): ReactNode {
  const zone = useTimeZone();
  const { calendarZone } = useMe();
  return (
    <Input
      type="datetime-local"
      max="9999-12-31T00:00"
      defaultValue={DateTime.fromISO(initial, { zone: calendarZone }).setZone(zone).toISO()?.slice(0, 16)}
      onChange={(local) => onChange(DateTime.fromISO(local, { zone }).toUTC().toISO() ?? "")}
    />
  );
}
