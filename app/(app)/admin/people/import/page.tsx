"use client";

import { useQuery } from "@tanstack/react-query";
import { FileSpreadsheet } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { failureOf } from "@/app/_api/failure";
import { useIntent } from "@/app/_api/intent";
import { api, type Inputs } from "@/app/_api/trpc";
import { Button } from "@/app/_components/button";
import { Labelled, Select } from "@/app/_components/controls";
import { EncodingSelect } from "@/app/_components/encoding-select";
import { FileDrop } from "@/app/_components/file-drop";
import { ErrorNotice } from "@/app/_components/notice";
import { Screen } from "@/app/_components/screen";
import { Empty, Loading } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { fileLimits, tooManyBytes } from "@/server/core/file-limits";
import { Findings } from "./findings";

type Sent = Inputs["directory"]["previewFile"];

/** A snapshot of the chosen file. `id` is new at each choice, so a corrected file with the same name is read again. */
interface Chosen {
  id: number;
  name: string;
  base64: Promise<string>;
}

function base64Of(file: File): Promise<string> {
  if (file.size > fileLimits.megabytes * 2 ** 20)
    return Promise.reject({ reason: "IMPORT_TOO_LARGE", message: tooManyBytes });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export default function ImportPeoplePage(): ReactNode {
  const t = useTranslations("peopleImport");
  const [chosen, setChosen] = useState<Chosen>();
  return (
    <Screen title={t("title")}>
      <FileDrop
        title={chosen?.name ?? t("choose")}
        hint={chosen ? t("chooseAnother") : t("limits", fileLimits)}
        accept=".csv,.tsv,.txt,.xlsx"
        onChoose={(file) => setChosen({ id: Date.now(), name: file.name, base64: base64Of(file) })}
      />
      {chosen ? (
        <Review key={chosen.id} chosen={chosen} />
      ) : (
        <Empty icon={FileSpreadsheet} title={t("empty")} hint={t("emptyHint")} />
      )}
    </Screen>
  );
}

function Review({ chosen }: { chosen: Chosen }): ReactNode {
  const t = useTranslations("peopleImport");
  const router = useRouter();
  const [options, setOptions] = useState<Omit<Sent, "file">>({});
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
  const asksEncoding = options.encoding || (error && failureOf(error).reason === "ENCODING_NEEDED");
  const count = data ? data.added.total + data.changed.total + data.departments.total : 0;

  return (
    <>
      <ErrorNotice error={error ?? apply.error} />
      {asksEncoding && <EncodingSelect value={options.encoding} onChange={(encoding) => setOptions({ encoding })} />}
      {data && data.sheets.length > 1 && (
        <Labelled label={t("sheet")} className="max-w-sm">
          <Select
            value={data.sheet ?? ""}
            options={data.sheets.map((value) => ({ value, label: value }))}
            onChange={(sheet) => setOptions({ sheet })}
          />
        </Labelled>
      )}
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
