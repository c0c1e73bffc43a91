import { useFormatter, useNow, useTranslations } from "next-intl";
import type { ReactNode } from "react";

export const exactly = { dateStyle: "medium", timeStyle: "short" } as const;

const minuteMs = 60_000;
const weekMs = 7 * 24 * 60 * minuteMs;

/** A near time as "2 hours ago", a far one as a date, and the exact time on hover. */
export function Moment({ at, className }: { at: string; className?: string }): ReactNode {
  const t = useTranslations("common");
  const format = useFormatter();
  const now = useNow({ updateInterval: minuteMs });
  const time = new Date(at);
  const distance = Math.abs(time.getTime() - now.getTime());
  const near = distance < minuteMs ? t("now") : format.relativeTime(time, { now, style: "short" });
  return (
    <time dateTime={at} title={format.dateTime(time, exactly)} className={className}>
      {distance < weekMs ? near : format.dateTime(time, { dateStyle: "medium" })}
    </time>
  );
}
