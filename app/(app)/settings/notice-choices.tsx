import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { usePreferences, useSavePreferences } from "@/app/_api/preferences";
import { Tick, toggled } from "@/app/_components/controls";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import { type NoticeKind, noticeKinds } from "@/server/core/notice-kinds";

const channels = ["notInApp", "notByMail"] as const;
const kinds: NoticeKind[] = ["task", ...noticeKinds.filter((kind) => kind !== "task")];

export function NoticeChoices(): ReactNode {
  const t = useTranslations();
  const { email } = useMe();
  const save = useSavePreferences(() => toast(t("common.saved")));
  const preferences = { ...usePreferences(), ...(save.isPending && save.variables) };
  const { sendsMail, notInApp, notByMail } = preferences;

  function tickOf(kind: NoticeKind, channel: (typeof channels)[number]): ReactNode {
    const isTodo = kind === "task" && channel === "notInApp";
    return (
      <Tick
        aria-label={`${t(`notices.kinds.${kind}`)}, ${t(`personal.${channel}`)}`}
        className="justify-center"
        disabled={isTodo}
        checked={isTodo || !preferences[channel].includes(kind)}
        onChange={(on) => save.mutate({ notInApp, notByMail, [channel]: toggled(preferences[channel], kind, !on) })}
      />
    );
  }

  return (
    <>
      {!(sendsMail && email) && <Notice>{t(sendsMail ? "personal.noAddress" : "personal.mailOff")}</Notice>}
      <ErrorNotice error={save.error} />
      <div className="rounded-lg border">
        <table className="data-table">
          <thead>
            <tr>
              <th>{t("personal.tellMe")}</th>
              {channels.map((channel) => (
                <th key={channel} className="w-20 text-center">
                  {t(`personal.${channel}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {kinds.map((kind) => (
              <tr key={kind} className="*:py-1">
                <td>
                  {t(`notices.kinds.${kind}`)}
                  <p className="text-xs text-muted">{t(`personal.when.${kind}`)}</p>
                </td>
                {channels.map((channel) => (
                  <td key={channel}>{tickOf(kind, channel)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
