import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { Outputs } from "@/app/_api/trpc";
import { Badge } from "@/app/_components/badge";
import { Button } from "@/app/_components/button";
import { Notice } from "@/app/_components/notice";
import { Row, Rows } from "@/app/_components/rows";
import { Section } from "@/app/_components/screen";
import { useCellProblemText } from "@/app/_components/spreadsheet/problems";
import type { RowChange } from "@/server/features/people/directory/file/preview";
import { LeftBehind } from "../left-behind";

type Preview = Outputs["directory"]["previewFile"];

const step = 50;

/** The preview of an import: its faults and what it would change. `children` is the button that applies it. */
export function Findings({ preview, children }: { preview: Preview; children: ReactNode }): ReactNode {
  const t = useTranslations("peopleImport");
  const problemText = useCellProblemText();
  const { columns, faults, added, changed, departments, deactivated, unchanged, elsewhere, leftBehind } = preview;
  const ignored = columns.filter(({ field, attribute }) => !field && !attribute).map(({ heading }) => heading);
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <div className="min-w-56 flex-1">
          <Notice tone={faults.total > 0 ? "bad" : deactivated > 0 ? "warn" : "good"}>
            {faults.total > 0
              ? t("mendFirst", { count: faults.total })
              : t("summary", { added: added.total, changed: changed.total, deactivated, unchanged })}
          </Notice>
        </div>
        {children}
      </div>
      {elsewhere.items.slice(0, step).map(({ name, parent, namesake }) => (
        <Notice key={`${parent}/${name}`} tone="warn">
          {namesake ? t("namesake", { name, parent, namesake }) : t("moved", { name, parent })}
        </Notice>
      ))}
      {deactivated > 0 && (
        <Section title={t("leftBehind", { count: deactivated })}>
          <LeftBehind work={leftBehind} />
          <p className="text-muted">{t("noSuccessors")}</p>
        </Section>
      )}
      <Section title={t("columns", { row: preview.headerRow })}>
        <div className="flex flex-wrap gap-1.5">
          {[...columns.entries()].map(
            ([place, { heading, field, attribute }]) =>
              (field || attribute) && (
                <Badge key={place} tone="good">{`${heading} → ${field ? t(`fields.${field}`) : attribute}`}</Badge>
              ),
          )}
        </div>
        {ignored.length > 0 && <p className="text-xs text-muted">{t("ignored", { columns: ignored.join(" · ") })}</p>}
      </Section>
      <Sample name="faults" sample={faults}>
        {({ row, code, column = "", value = "", other = "", problem }, place) => (
          <Row
            key={place}
            lead={<RowNumber row={row} />}
            title={t(`problems.${code}`, { column, value, other: problem ? problemText(problem) : other })}
          />
        )}
      </Sample>
      <Sample name="changed" sample={changed}>
        {(change) => <ChangeRow key={change.row} change={change} />}
      </Sample>
      <Sample name="added" sample={added}>
        {(change) => <ChangeRow key={change.row} change={change} isNew />}
      </Sample>
      <Sample name="departments" sample={departments}>
        {({ name, parent, heads, isNew }) => (
          <Row
            key={name}
            title={name}
            badges={isNew && <Badge tone="good">{t("new")}</Badge>}
            facts={[parent && t("partOf", { parent }), heads.length > 0 && t("headedBy", { heads: heads.join(", ") })]}
          />
        )}
      </Sample>
    </>
  );
}

interface SampleProps<Item> {
  name: "faults" | "changed" | "added" | "departments";
  sample: { total: number; items: Item[] };
  children: (item: Item, place: number) => ReactNode;
}

function Sample<Item>({ name, sample: { total, items }, children }: SampleProps<Item>): ReactNode {
  const t = useTranslations();
  const [shown, setShown] = useState(step);
  if (total === 0) return null;
  return (
    <Section title={t(`peopleImport.sections.${name}`, { count: total })}>
      <Rows>{items.slice(0, shown).map(children)}</Rows>
      {shown < items.length ? (
        <Button onClick={() => setShown(shown + 4 * step)}>{t("common.loadMore")}</Button>
      ) : (
        total > items.length && (
          <p className="text-muted">{t("peopleImport.notShown", { count: total - items.length })}</p>
        )
      )}
    </Section>
  );
}

function RowNumber({ row }: { row: number }): ReactNode {
  const t = useTranslations("peopleImport");
  return <span className="min-w-12 shrink-0 text-xs text-muted tabular-nums">{t("row", { row: `${row}` })}</span>;
}

function ChangeRow({ change, isNew }: { change: RowChange; isNew?: boolean }): ReactNode {
  const t = useTranslations("peopleImport");
  const { row, username, name, fields, attributes } = change;
  const active = fields.find(({ field }) => field === "active")?.to;
  const labelled = fields
    .filter(({ field }) => field !== "active" && !(isNew && field === "name"))
    .map(({ field, from, to }) => ({ label: t(`fields.${field}`), from, to }));
  const facts = [...labelled, ...attributes].map(({ label, from, to }) =>
    t(isNew || !from ? "set" : "replaced", { field: label, from, to: to || t("none") }),
  );
  return (
    <Row
      lead={<RowNumber row={row} />}
      title={name}
      badges={active && <Badge tone="warn">{t(active === "true" ? "returns" : "leaves")}</Badge>}
      facts={[username, ...facts]}
    />
  );
}
