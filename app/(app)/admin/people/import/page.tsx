"use client";

import { useQuery } from "@tanstack/react-query";
import { FileSpreadsheet } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api, type Inputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { FileDrop } from "@/app/_components/file-drop";
import { ErrorNotice } from "@/app/_components/notice";
import { Screen } from "@/app/_components/screen";
import { type ChosenFile, chosenFile, spreadsheetTypes } from "@/app/_components/spreadsheet/chosen-file";
import { type FileAnswers, FileQuestions } from "@/app/_components/spreadsheet/file-questions";
import { Empty, Loading } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { fileLimits } from "@/server/core/file-limits";
import { Findings } from "./findings";

type Sent = Inputs["directory"]["previewFile"];

export default function ImportPeoplePage(): ReactNode {
  const t = useTranslations("peopleImport");
  const [chosen, setChosen] = useState<ChosenFile>();
  return (
    <Screen title={t("title")}>
      <FileDrop
        title={chosen?.name ?? t("choose")}
        hint={chosen ? t("chooseAnother") : t("limits", fileLimits)}
        accept={spreadsheetTypes}
        onChoose={(file) => setChosen(chosenFile(file, fileLimits))}
      />
      {chosen ? (
        <Review key={chosen.id} chosen={chosen} />
      ) : (
        <Empty icon={FileSpreadsheet} title={t("empty")} hint={t("emptyHint")} />
      )}
    </Screen>
  );
}

function Review({ chosen }: { chosen: ChosenFile }): ReactNode {
  const t = useTranslations("peopleImport");
  const router = useRouter();
  const [options, setOptions] = useState<FileAnswers>({});
  const sent = async (): Promise<Sent> => ({ file: await chosen.base64, ...options });
  const apply = useIntent(
    async (revision: string, key) => api.directory.importFile.mutate({ ...(await sent()), revision, ...key }),
    ({ created, updated, stuck }) => {
      if (stuck > 0) toast(t("doneButStuck", { created, updated, stuck }), "warn");
      else toast(t("done", { created, updated }));
      router.push("/admin/people");
    },
  );
  const { data, error } = useQuery({
    queryKey: ["people file", chosen.id, options],
    queryFn: async () => api.directory.previewFile.query(await sent()),
    enabled: !apply.isSuccess,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const problems = data?.faults.items.flatMap(({ problem }) => problem ?? []) ?? [];
  const count = data ? data.added.total + data.changed.total + data.departments.total : 0;

  return (
    <>
      <ErrorNotice error={error ?? apply.error} />
      <FileQuestions value={options} onChange={setOptions} error={error} preview={data && { ...data, problems }} />
      {!data && !error && <Loading />}
      {data && (
        <Findings preview={data}>
          <Button
            look="primary"
            disabled={data.faults.total > 0 || count === 0}
            busy={apply.isPending}
            onClick={() => apply.mutate(data.revision)}
          >
            {t("apply")}
          </Button>
        </Findings>
      )}
    </>
  );
}
