import { useMutation, useMutationState } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { keepPreferences, usePreferences } from "@/app/_api/preferences";
import { api } from "@/app/_api/trpc";
import { Tick } from "@/app/_components/controls";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { toast } from "@/app/_components/toasts";
import { type NoticeKind, noticeKinds } from "@/server/core/notice-kinds";

const channels = ["notInApp", "notByMail"] as const;
const kinds: NoticeKind[] = ["task", ...noticeKinds.filter((kind) => kind !== "task")];
const mutationKey = ["noticeChoice"];

interface Choice {
  kind: NoticeKind;
  channel: (typeof channels)[number];
  on: boolean;
}

/** Changes one choice in the stored list, because the list on screen may lack what was chosen in another tab. */
async function saveChoice({ kind, channel, on }: Choice): Promise<void> {
  const stored = await api.preference.mine.query();
  const others = stored[channel].filter((other) => other !== kind);
  keepPreferences(await api.preference.save.mutate({ [channel]: on ? others : [...others, kind] }));
}

export function NoticeChoices(): ReactNode {
  const t = useTranslations();
  const { email } = useMe();
  const save = useMutation({
    mutationKey,
    scope: { id: "preferences" },
    mutationFn: saveChoice,
    onSuccess: () => toast(t("common.saved")),
  });
  const unsaved = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => state.variables as Choice,
  });
  const preferences = usePreferences();
  const { sendsMail } = preferences;

  function tickOf(kind: NoticeKind, channel: Choice["channel"]): ReactNode {
    const chosen = unsaved.findLast((choice) => choice.kind === kind && choice.channel === channel);
    const isTodo = kind === "task" && channel === "notInApp";
    return (
      <Tick
        aria-label={`${t(`notices.kinds.${kind}`)}, ${t(`personal.${channel}`)}`}
        className="justify-center"
        disabled={isTodo}
        checked={isTodo || (chosen?.on ?? !preferences[channel].includes(kind))}
        onChange={(on) => save.mutate({ kind, channel, on })}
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
