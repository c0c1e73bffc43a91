import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAttributes } from "@/app/_api/attributes";
import { trpc } from "@/app/_api/trpc";
import { FormView } from "@/app/_components/form/form-view";
import { Section } from "@/app/_components/screen";
import type { Field } from "@/server/core/definition/field";

/** What the company has recorded about the reader, private attributes included. */
export function Profile(): ReactNode {
  const t = useTranslations();
  const attributes = useAttributes();
  const { data: profile } = useQuery(trpc.directory.profile.queryOptions());
  if (!attributes || !profile) return null;

  // These two keys have a dot, so no attribute can have them.
  const own = { "own.externalId": profile.externalId, "own.calendar": profile.calendar };
  const values = Object.fromEntries(
    Object.entries({ ...own, ...profile.attributes }).filter(([, value]) => value !== null),
  );
  const fields: Field[] = [
    { key: "own.externalId", label: t("people.externalId"), type: "text" },
    { key: "own.calendar", label: t("people.calendar"), type: "text" },
    ...attributes.map((each) =>
      each.private ? { ...each, label: t("personal.private", { label: each.label }) } : each,
    ),
  ];
  if (Object.keys(values).length === 0) return null;
  return (
    <Section title={t("personal.profile")}>
      <p className="text-xs text-muted">{t("personal.profileHelp")}</p>
      <div className="rounded-lg border p-4">
        <FormView fields={fields.filter(({ key }) => key in values)} values={values} />
      </div>
    </Section>
  );
}
