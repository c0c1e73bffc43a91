import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/app/_api/me";
import { useNames } from "@/app/_api/names";
import type { Outputs } from "@/app/_api/trpc";
import { Tick } from "@/app/_components/controls";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/screen";
import type { Flow } from "@/server/core/definition/flow";
import type { LiveVersion } from "@/server/features/flows/catalogue/inspect";
import type { LaterVersion } from "@/server/features/flows/catalogue/publish-draft";
import { ChangeList } from "./change-list";
import { differencesOf, placesIn } from "./differences";
import { undoneBy } from "./undone";

type Inspection = Outputs["processDefine"]["inspect"] & { since?: unknown };

/**
 * What publishing an inspected flow would do to the live one. It belongs in the form that publishes: where work
 * would be undone or someone locked out, it holds a required tick box.
 */
export function Replacement({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslations("publishing.review");
  const format = useFormatter();
  const { username } = useMe();
  const { lockedOut, owners } = inspection;
  const live = inspection.live as LiveVersion | undefined;
  const since = (inspection.since ?? []) as LaterVersion[];
  const nameOf = useNames([
    ...new Set([...lockedOut, ...[...since, ...(live ? [live] : [])].map((each) => each.publishedBy)]),
  ]);
  const after = { ...(inspection.flow as Flow), owners };
  const differences = live && differencesOf(live.content, after);
  const undoneAt = undoneBy(since);
  const undone = [...new Set((differences ? placesIn(differences) : []).flatMap((place) => undoneAt(place) ?? []))];
  const isOwnerless = Object.values(owners ?? {}).flat().length === 0;

  return (
    <>
      {live && (
        <Notice tone="busy">
          {t("replaces", { title: live.content.title, version: live.version, name: nameOf(live.publishedBy) })}
        </Notice>
      )}
      {live?.enabled === false && <Notice tone="warn">{t("staysDisabled")}</Notice>}
      {undone.map(({ version, publishedBy, note }) => (
        <Notice key={version} tone="bad">
          {t("undoes", { name: nameOf(publishedBy), version })}
          {note && <q className="block">{note}</q>}
        </Notice>
      ))}
      {isOwnerless && <Notice tone="warn">{t("ownerless")}</Notice>}
      {lockedOut.includes(username) ? (
        <Notice tone="bad">{t("locksMeOut")}</Notice>
      ) : (
        lockedOut.length > 0 && (
          <Notice tone="bad">{t("locksOut", { names: format.list(lockedOut.map(nameOf)) })}</Notice>
        )
      )}
      {live && differences && (
        <Section title={t("changes", { version: live.version })}>
          <ChangeList
            before={live.content}
            after={after}
            differences={differences}
            warningAt={(place) => {
              const later = undoneAt(place);
              return later && t("undoesThis", { name: nameOf(later.publishedBy), version: later.version });
            }}
          />
        </Section>
      )}
      {(undone.length > 0 || lockedOut.length > 0) && (
        <Tick key={live?.id} required onChange={() => {}}>
          {t("anyway")}
        </Tick>
      )}
    </>
  );
}
