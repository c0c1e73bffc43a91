import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api, type Inputs, type Outputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Tick } from "@/app/_components/controls";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/screen";
import type { ChosenFile } from "@/app/_components/spreadsheet/chosen-file";
import { type FileAnswers, FileQuestions } from "@/app/_components/spreadsheet/file-questions";
import { CellProblems } from "@/app/_components/spreadsheet/problems";
import { Loading } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { useCountsText } from "@/app/_tables/log-entry";
import { RowChanges } from "@/app/_tables/row-changes";
import type { Table } from "@/app/_tables/table";

type Preview = Outputs["table"]["previewFile"];

/** Shows what a file or a paste would do to the table, and does just that. */
export function ImportReview({
  table,
  chosen,
  onDone,
}: {
  table: Table;
  chosen: ChosenFile;
  onDone: () => void;
}): ReactNode {
  const t = useTranslations("tables.import");
  const countsText = useCountsText();
  const [answers, setAnswers] = useState<FileAnswers>({});
  const [replace, setReplace] = useState(false);
  const sent = async (): Promise<Inputs["table"]["previewFile"]> => ({
    table: table.name,
    file: await chosen.base64,
    replace,
    ...answers,
  });
  const apply = useIntent(
    async (revision: string, key) => api.table.importFile.mutate({ ...(await sent()), revision, ...key }),
    (counts) => {
      toast(t("done", { counts: countsText(counts) }));
      onDone();
    },
  );
  const { data, error, isFetching } = useQuery({
    queryKey: ["table file", chosen.id, answers, replace],
    queryFn: async () => api.table.previewFile.query(await sent()),
    enabled: !apply.isPending && !apply.isSuccess,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  return (
    <>
      <ErrorNotice error={error ?? apply.error} />
      <FileQuestions value={answers} onChange={setAnswers} error={error} preview={data} />
      {!data && !error && <Loading />}
      {data && (
        <>
          <div className="space-y-2">
            <div className="flex flex-wrap items-center gap-3">
              <div className="min-w-56 flex-1">
                <Summary preview={data} />
              </div>
              <Button
                look="primary"
                disabled={isFetching || data.badRows > 0 || data.changes.length === 0}
                busy={apply.isPending || isFetching}
                onClick={() => apply.mutate(data.revision)}
              >
                {t("apply")}
              </Button>
            </div>
            <Tick checked={replace} onChange={setReplace}>
              {t("replace")}
            </Tick>
          </div>
          <Findings table={table} preview={data} />
        </>
      )}
    </>
  );
}

function Summary({ preview: { badRows, counts, changes } }: { preview: Preview }): ReactNode {
  const t = useTranslations("tables.import");
  const countsText = useCountsText();
  if (badRows > 0) return <Notice tone="bad">{t("mendFirst", { count: badRows })}</Notice>;
  if (changes.length === 0) return <Notice>{t("nothing", { count: counts.unchanged })}</Notice>;
  return <Notice tone={counts.retired > 0 ? "warn" : "good"}>{t("summary", { counts: countsText(counts) })}</Notice>;
}

function Findings({ table, preview }: { table: Table; preview: Preview }): ReactNode {
  const t = useTranslations("tables.import");
  const { columns, skipped, problems, changes, counts } = preview;
  const ignored = columns.flatMap(({ heading, key }) => (key || !heading ? [] : heading));
  const missing = table.columns.filter(({ key }) => !columns.some((column) => column.key === key));
  return (
    <>
      <div className="space-y-1 text-muted empty:hidden">
        {ignored.length > 0 && <p>{t("ignored", { columns: ignored.join(" · ") })}</p>}
        {missing.length > 0 && <p>{t("missing", { columns: missing.map(({ label }) => label).join(" · ") })}</p>}
        {skipped.length > 0 && <p>{t("skipped", { count: skipped.length, rows: skipped.slice(0, 20).join(", ") })}</p>}
      </div>
      {problems.length > 0 ? (
        <CellProblems problems={problems} columns={table.columns} />
      ) : (
        (["retired", "changed", "restored", "added"] as const).map((kind) => {
          const sample = changes.filter((change) => change.kind === kind);
          const more = counts[kind] - sample.length;
          return (
            sample.length > 0 && (
              <Section key={kind} title={t(`sections.${kind}`, { count: counts[kind] })}>
                <RowChanges changes={sample} columns={table.columns} />
                {more > 0 && <p className="text-muted">{t("notShown", { count: more })}</p>}
              </Section>
            )
          );
        })
      )}
    </>
  );
}
