import { DateTime } from "luxon";
import { useTimeZone } from "next-intl";
import type { ReactNode } from "react";
import { Input } from "./controls";

/** Shows the clock of the reader's time zone, and gives an ISO moment, or "" for none. */
export function MomentInput({ initial, onChange }: { initial: string; onChange: (moment: string) => void }): ReactNode {
  const zone = useTimeZone();
  return (
    <Input
      type="datetime-local"
      max="9999-12-31T00:00"
      defaultValue={DateTime.fromISO(initial, { zone }).toISO()?.slice(0, 16)}
      onChange={(local) => onChange(DateTime.fromISO(local, { zone }).toUTC().toISO() ?? "")}
    />
  );
}
