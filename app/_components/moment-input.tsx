import type { ReactNode } from "react";
import { Input } from "./controls";

function onLocalClock(moment: string): string {
  const time = new Date(moment);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Shows the reader's own clock, and gives an ISO moment, or "" for none. */
export function MomentInput({ initial, onChange }: { initial: string; onChange: (moment: string) => void }): ReactNode {
  return (
    <Input
      type="datetime-local"
      max="9999-12-31T00:00"
      defaultValue={initial && onLocalClock(initial)}
      onChange={(local) => onChange(local && new Date(local).toISOString())}
    />
  );
}
