import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, type Outputs, trpc } from "@/app/_api/trpc";
import { Button, LinkButton } from "@/app/_components/button";
import { Labelled } from "@/app/_components/controls";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { useDraft } from "@/app/_components/draft";
import { FormEditor, type FormHandle } from "@/app/_components/form/form-editor";
import { ApproverPicks, type Picks, picksFor } from "@/app/_components/form/picks";
import { ErrorNotice } from "@/app/_components/notice";
import { type Pair, PairsInput } from "@/app/_components/pairs-input";
import { useSettled } from "@/app/_components/settled";
import { toast } from "@/app/_components/toasts";
import { checkForm } from "@/server/definition/form";
import type { Values } from "@/server/definition/primitives";
import { numberOf } from "@/server/lists/number";
import { RoutePreview } from "./route-preview";

export function StartForm({ form }: { form: Outputs["processDefine"]["startForm"] }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const editor = useRef<FormHandle>(null);
  const { name: flow, fields, editable, starter } = form;
  const [typed, setTyped] = useState<Values>(
    () => checkForm(form, {}, { starter, fresh: true, mayEdit: () => true }).values,
  );
  const [extra, bind] = useDraft({ others: [] as Pair[], picks: {} as Picks, copyTo: [] as string[] });

  const entered = Object.entries(typed).filter(([key]) => editable.includes(key));
  const values = Object.fromEntries([...extra.others, ...entered]);
  // Whom the starter picks depends on the route, and so on the values.
  const route = useQuery(
    trpc.processDefine.startForm.queryOptions(
      { flow, form: useSettled(values) },
      { placeholderData: keepPreviousData },
    ),
  );
  const offers = (route.data ?? form).picks;
  const request = { flow, form: values, picks: picksFor(offers, extra.picks) };

  const start = useIntent(via(api.processInstance.startAndExecute), ({ id }) => {
    toast(t("start.submitted", { number: numberOf(flow, id) }));
    router.push(`/mine?open=${id}`);
  });

  return (
    <form
      className="space-y-5"
      onSubmit={(event) => {
        event.preventDefault();
        if (!editor.current?.check()) return;
        start.mutate({ ...request, copyTo: extra.copyTo });
      }}
    >
      {form.description && <p className="whitespace-pre-wrap text-muted">{form.description}</p>}
      <FormEditor
        ref={editor}
        {...{ fields, editable, starter, typed }}
        onChange={(key, value) => setTyped({ ...typed, [key]: value })}
      />
      {form.otherValues === "keep" && (
        <Labelled group label={t("form.others")} help={t("form.othersHelp")}>
          <PairsInput
            sides={[{ label: t("form.otherName") }, { label: t("form.otherValue") }]}
            addLabel={t("form.addOther")}
            {...bind("others")}
          />
        </Labelled>
      )}
      <div className="grid gap-4 border-t pt-5 sm:grid-cols-2">
        <ApproverPicks offers={offers} {...bind("picks")} />
        <Labelled label={t("form.copyTo")}>
          <PeoplePicker {...bind("copyTo")} />
        </Labelled>
      </div>
      <RoutePreview {...request} fields={fields} />
      <ErrorNotice error={start.error} />
      <div className="flex gap-2">
        <Button type="submit" look="primary" busy={start.isPending || start.isSuccess}>
          {t("start.submit")}
        </Button>
        <LinkButton href="/new" look="quiet">
          {t("common.cancel")}
        </LinkButton>
      </div>
    </form>
  );
}
