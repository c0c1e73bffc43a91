import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Undo2, Zap } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/app/_api/trpc";
import { Badge, type Tone } from "@/app/_components/badge";
import { JsonBlock } from "@/app/_components/json-block";
import { Moment } from "@/app/_components/moment";
import { Notice } from "@/app/_components/notice";
import { Empty, Loaded } from "@/app/_components/states";
import type { AttemptTrace, CallTrace, DeliveryTrace, UndoTrace } from "@/server/features/services/trace-view";

type CallStatus =
  CallTrace["state"] | UndoTrace["state"] | AttemptTrace["outcome"] | "undoRefused" | "unknownUndoRefused";

const tones: Record<CallStatus, Tone> = {
  calling: "busy",
  running: "busy",
  accepted: "busy",
  undoing: "busy",
  stopping: "warn",
  unknown: "warn",
  unsent: "warn",
  lost: "warn",
  inDoubt: "warn",
  incomplete: "warn",
  lookUpFailed: "warn",
  notFound: "neutral",
  found: "good",
  applied: "good",
  undone: "neutral",
  void: "neutral",
  refused: "bad",
  undoRefused: "bad",
  unknownUndoRefused: "bad",
};

/** A call's overall status: that of its last undo, if it has one. A refused undo also says if the call had applied. */
function statusOf({ state, undos }: CallTrace): CallStatus {
  const undo = undos.at(-1)?.state;
  if (undo === "refused") return state === "applied" ? "undoRefused" : "unknownUndoRefused";
  return undo === "accepted" ? "undoing" : (undo ?? state);
}

function StatusBadge({ status }: { status: CallStatus }): ReactNode {
  const t = useTranslations("trace");
  return <Badge tone={tones[status]}>{t(`standings.${status}`)}</Badge>;
}

export function Trace({ id, refetchInterval }: { id: string; refetchInterval: number | false }): ReactNode {
  const t = useTranslations("trace");
  const query = useQuery(trpc.serviceCall.trace.queryOptions({ id }, { refetchInterval, staleTime: 0 }));
  return (
    <Loaded query={query}>
      {(calls) =>
        calls.length === 0 ? (
          <Empty icon={Zap} title={t("empty")} />
        ) : (
          <div className="space-y-2">
            {calls.map((call, index) => (
              <Call key={call.id} call={call} open={index === calls.length - 1} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}

function Call({ call, open }: { call: CallTrace; open: boolean }): ReactNode {
  const t = useTranslations("trace");
  const format = useFormatter();
  return (
    <details open={open} className="group rounded-lg border">
      <summary className="flex min-h-10 list-none flex-wrap items-center gap-x-2 px-3 py-2">
        <ChevronRight className="text-muted group-open:rotate-90" />
        <span className="font-medium">{call.title ?? call.node}</span>
        <span className="mr-auto text-xs text-muted">{t(`kinds.${call.kind}`)}</span>
        <StatusBadge status={statusOf(call)} />
      </summary>
      <div className="space-y-4 border-t p-3">
        <Attempts delivery={call} />
        <Reports delivery={call} />
        {call.hiddenInputs.length > 0 && <Notice>{t("hidden", { inputs: format.list(call.hiddenInputs) })}</Notice>}
        <div className="grid gap-3 @lg:grid-cols-2">
          <JsonBlock label={t("input")} value={call.input} />
          {call.output !== undefined && <JsonBlock label={t("output")} value={call.output} />}
        </div>
        <details>
          <summary className="text-xs font-medium text-muted">{t("data")}</summary>
          <div className="mt-2 grid gap-3 @lg:grid-cols-2">
            <JsonBlock label={t("before")} value={call.before} />
            {call.after && <JsonBlock label={t("after")} value={call.after} />}
          </div>
        </details>
        {call.undos.map((undo) => (
          <section key={undo.key + undo.startedAt} className="space-y-2 border-t pt-3">
            <h3 className="flex items-center gap-2 font-medium">
              <Undo2 className="text-muted" />
              <span className="mr-auto">{t(`undoBecause.${undo.cause}`)}</span>
              <StatusBadge status={undo.state} />
            </h3>
            <Attempts delivery={undo} />
            {undo.input && <JsonBlock label={t("input")} value={undo.input} />}
            <Reports delivery={undo} />
          </section>
        ))}
      </div>
    </details>
  );
}

function Attempts({ delivery }: { delivery: DeliveryTrace }): ReactNode {
  const t = useTranslations("trace");
  const format = useFormatter();
  const { target, key, message, nextAttemptAt } = delivery;
  const attempts = delivery.attempts.map((attempt, index) => ({ ...attempt, number: index + 1 }));
  const clock = (at: string): string => format.dateTime(new Date(at), { dateStyle: "short", timeStyle: "medium" });
  return (
    <div className="space-y-2 text-xs">
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1">
        <dt className="text-muted">{t("target")}</dt>
        <dd className="font-mono break-all">
          {target &&
            ("executor" in target
              ? target.executor
              : [target.connection, target.method, target.path].filter(Boolean).join(" "))}
        </dd>
        <dt className="text-muted">{t("key")}</dt>
        <dd className="font-mono break-all">{key}</dd>
      </dl>
      <ol aria-label={t("attempts")} className="max-h-56 divide-y overflow-y-auto rounded-md border empty:hidden">
        {attempts.map(({ number, outcome, startedAt, durationMs, status, problem, message }) => (
          <li key={number} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-2 py-1.5">
            <span className="text-muted tabular-nums">{t("attempt", { number })}</span>
            <StatusBadge status={outcome} />
            <span className="min-w-0 flex-auto">
              {[status && `HTTP ${status}`, problem && t(`problems.${problem}`), message].filter(Boolean).join(" · ")}
            </span>
            <span className="text-muted tabular-nums">
              {startedAt && clock(startedAt)}
              {durationMs !== undefined && ` · ${format.number(durationMs, { style: "unit", unit: "millisecond" })}`}
            </span>
          </li>
        ))}
      </ol>
      {nextAttemptAt && <p className="text-muted">{t("nextAttempt", { time: clock(nextAttemptAt) })}</p>}
      {message && <p className="text-bad">{message}</p>}
    </div>
  );
}

function Reports({ delivery }: { delivery: DeliveryTrace }): ReactNode {
  const t = useTranslations("trace");
  return delivery.reports.map(({ at, heeded, outcome }) => (
    <p key={`${at} ${heeded}`} className="text-xs text-muted">
      {t(heeded ? "report" : "lateReport", { outcome })} · <Moment at={at} />
    </p>
  ));
}
