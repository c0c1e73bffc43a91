import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useNames } from "@/app/_api/names";
import { Avatar } from "@/app/_components/avatar";
import { Badge } from "@/app/_components/badge";
import { FormView } from "@/app/_components/form/form-view";
import { peopleIn, useValueText } from "@/app/_components/form/value-text";
import { Moment } from "@/app/_components/moment";
import type { Field } from "@/server/core/definition/field";
import type { Values } from "@/server/core/definition/primitives";
import type { Detail, Entry } from "./detail";

/** What people did stands out. What the engine did, and why, runs quietly between. */
export function Timeline({ detail: { timeline, fields }, news }: { detail: Detail; news: Entry[] }): ReactNode {
  const t = useTranslations("request");
  return (
    <ol>
      {timeline.map(({ id, type, at, text, actor, comment, changes, seen }) => (
        <li
          key={id}
          className="relative flex gap-3 pb-3 before:absolute before:top-6 before:bottom-0 before:left-3 before:-ml-px before:border-l last:before:hidden"
        >
          {actor ? (
            <Avatar name={actor.name} />
          ) : (
            <span
              className={clsx("m-2 size-2 shrink-0 rounded-full", type === "IncidentRaised" ? "bg-bad" : "bg-edge")}
            />
          )}
          <div className="min-w-0 flex-1 space-y-1 pt-0.5">
            <p className={clsx(!actor && type !== "RequestEnded" && "text-muted")}>
              <Moment at={at} className="float-right ml-3 text-xs/5 text-muted" />
              {text} {news.some((entry) => entry.id === id) && <Badge tone="busy">{t("new")}</Badge>}
            </p>
            {comment && (
              <blockquote className="w-fit max-w-full rounded-lg bg-tint px-3 py-1.5 whitespace-pre-wrap">
                {comment}
              </blockquote>
            )}
            {changes && <Changes fields={fields} changes={changes} />}
            {seen && <Snapshot label={t("seen")} fields={fields} values={seen} />}
          </div>
        </li>
      ))}
    </ol>
  );
}

function Changes({ fields, changes }: { fields: Field[]; changes: NonNullable<Entry["changes"]> }): ReactNode {
  const t = useTranslations("request");
  const entries = Object.entries(changes);
  const people = entries.flatMap(([key, { from, to }]) =>
    [from, to].flatMap((side) => peopleIn(fields, { [key]: side })),
  );
  const textOf = useValueText(useNames(people));
  return entries.map(([key, { from, to }]) => {
    const field = fields.find((each) => each.key === key);
    if (field?.type === "table" || field?.type === "attachments") {
      return (
        <div key={key} className="space-y-1">
          <Snapshot label={t("tableBefore", { table: field.label })} fields={fields} values={{ [key]: from }} />
          <Snapshot label={t("tableAfter", { table: field.label })} fields={fields} values={{ [key]: to }} />
        </div>
      );
    }
    return (
      <p key={key} className="text-xs/5">
        <span className="mr-2 text-muted">{field?.label ?? key}</span>
        {from !== null && <del className="mr-1.5 rounded bg-bad/10 px-1 py-0.5 text-bad">{textOf(field, from)}</del>}
        {to !== null && (
          <ins className="rounded bg-good/10 px-1 py-0.5 text-good no-underline">{textOf(field, to)}</ins>
        )}
      </p>
    );
  });
}

/** Drawn only when opened: a long history holds the whole form once for each decision. */
function Snapshot({ label, fields, values }: { label: string; fields: Field[]; values: Values }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="w-fit text-xs text-muted hover:text-ink">{label}</summary>
      {open && (
        <div className="mt-1.5 rounded-lg border p-3">
          <FormView fields={fields} values={values} />
        </div>
      )}
    </details>
  );
}
