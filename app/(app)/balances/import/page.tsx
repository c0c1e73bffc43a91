"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent } from "@/app/_api/intent";
import { api, type Inputs, type Outputs, trpc } from "@/app/_api/trpc";
import { addressOf, useAddress } from "@/app/_components/address";
import { Button } from "@/app/_components/button";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { useDebounced } from "@/app/_components/debounced";
import { FileDrop } from "@/app/_components/file-drop";
import { exactly } from "@/app/_components/moment";
import { ErrorNotice, Notice } from "@/app/_components/notice";
import { Screen } from "@/app/_components/screen";
import { type ChosenFile, chosenFile, spreadsheetTypes } from "@/app/_components/spreadsheet/chosen-file";
import { type FileAnswers, FileQuestions } from "@/app/_components/spreadsheet/file-questions";
import { Loaded, Loading } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import { fileLimits } from "@/server/core/file-limits";
import { PeriodInput } from "../period-input";
import { Findings } from "./findings";

type Balance = Outputs["balance"]["detail"];

export default function ImportGrantsPage(): ReactNode {
  const t = useTranslations();
  const [{ balance: name = "" }] = useAddress<"balance">();
  const query = useQuery(trpc.balance.detail.queryOptions({ name }));
  const [chosen, setChosen] = useState<ChosenFile>();
  return (
    <Loaded query={query}>
      {(balance) => (
        <Screen title={`${t("balances.import.open")} · ${balance.title}`}>
          <FileDrop
            title={chosen?.name ?? t("peopleImport.choose")}
            hint={t(chosen ? "peopleImport.chooseAnother" : "balances.import.hint")}
            accept={spreadsheetTypes}
            onChoose={(file) => setChosen(chosenFile(file, fileLimits))}
          />
          {chosen && <Review key={chosen.id} balance={balance} chosen={chosen} />}
        </Screen>
      )}
    </Loaded>
  );
}

function Review({ balance, chosen }: { balance: Balance; chosen: ChosenFile }): ReactNode {
  const t = useTranslations("balances");
  const format = useFormatter();
  const router = useRouter();
  const [answers, setAnswers] = useState<FileAnswers>({});
  const [period, setPeriod] = useState(balance.presentPeriod);
  const [reason, setReason] = useState(chosen.name);
  const [again, setAgain] = useState(false);
  const previewed = { balance: balance.name, period: useDebounced(period), ...answers };
  const sent = async (): Promise<Inputs["balance"]["previewGrants"]> => ({ ...previewed, file: await chosen.base64 });
  const apply = useIntent(
    async (input: { reason: string; again: boolean }, key) =>
      api.balance.importGrants.mutate({ ...(await sent()), ...input, ...key }),
    ({ count }) => {
      toast(t("import.done", { count }));
      router.push(addressOf("/balances/accounts", { balance: balance.name }));
    },
  );
  const { data, error } = useQuery({
    queryKey: ["grants file", chosen.id, previewed],
    queryFn: async () => api.balance.previewGrants.query(await sent()),
    enabled: !apply.isPending && !apply.isSuccess,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const isReady =
    data && data.count > 0 && data.problems.total === 0 && (again || !data.importedAt) && period === previewed.period;

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady && !apply.isSuccess) apply.mutate({ reason, again });
      }}
    >
      <FileQuestions
        value={answers}
        onChange={setAnswers}
        error={error}
        preview={data && { ...data, problems: data.problems.items }}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <Labelled label={t("import.period")}>
          <PeriodInput per={balance.per} around={balance.presentPeriod} value={period} onChange={setPeriod} />
        </Labelled>
        <Labelled label={t("grant.reason")} required>
          <Input required value={reason} onChange={setReason} />
        </Labelled>
      </div>
      <ErrorNotice error={error ?? apply.error} />
      {!data && !error && <Loading />}
      {data && (
        <Findings preview={data} balance={balance}>
          {data.importedAt && (
            <Notice tone="warn">
              {t("import.importedAt", { at: format.dateTime(new Date(data.importedAt), exactly) })}
              <Tick checked={again} onChange={setAgain}>
                {t("import.again")}
              </Tick>
            </Notice>
          )}
          <Button type="submit" look="primary" disabled={!isReady} busy={apply.isPending}>
            {t("import.apply")}
          </Button>
        </Findings>
      )}
    </form>
  );
}
