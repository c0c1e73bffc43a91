import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Link } from "@/app/_components/link";
import { Loaded } from "@/app/_components/states";
import { useDuration } from "./duration";
import { endedStates } from "./outcomes";
import { openRequests, requestsIn, type Scope } from "./scope";

export function Headline({ scope }: { scope: Scope }): ReactNode {
  const t = useTranslations("dashboard");
  const format = useFormatter();
  const duration = useDuration();
  const query = useQuery(
    trpc.processInstance.stats.overview.queryOptions(scope, { placeholderData: keepPreviousData }),
  );
  const ended = requestsIn(scope, { state: endedStates });
  return (
    <Loaded query={query}>
      {({ requests, now }) => (
        <div className="grid grid-cols-2 gap-2 sm:grid-cols-5">
          <Tile href={requestsIn(scope)} label={t("started")} note={t("inPeriod")} className="max-sm:col-span-2">
            {format.number(requests.count)}
          </Tile>
          <Tile href={ended} label={t("columns.median")} note={t("medianNote")}>
            {duration(requests.medianSeconds)}
          </Tile>
          <Tile href={ended} label={t("columns.p90")} note={t("p90Note")}>
            {duration(requests.p90Seconds)}
          </Tile>
          <Tile href={openRequests(scope)} label={t("openNow")} note={t("tasks", { count: now.tasks })}>
            {format.number(now.requests)}
          </Tile>
          <Tile
            href={openRequests(scope, { overdue: "1" })}
            label={t("overdueNow")}
            note={t("lateTasks", { count: now.overdueTasks })}
            className={clsx(now.overdueRequests > 0 && "text-bad")}
          >
            {format.number(now.overdueRequests)}
          </Tile>
        </div>
      )}
    </Loaded>
  );
}

interface TileProps {
  href: string;
  label: string;
  note: string;
  className?: string;
  children: string;
}

function Tile({ href, label, note, className, children }: TileProps): ReactNode {
  return (
    <Link href={href} className={clsx("rounded-lg border p-3 hover:bg-tint", className)}>
      <p className="text-xs font-medium text-muted">{label}</p>
      <p className="my-0.5 text-2xl font-semibold tabular-nums">{children}</p>
      <p className="text-xs text-muted">{note}</p>
    </Link>
  );
}
