import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_api/trpc";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { useNewDraft } from "@/app/_designer/draft/create";
import { blankFlow, unusedName } from "@/app/_designer/editing/draft";
import { templates } from "@/server/core/templates";

/** A name that no flow or draft has, since publishing under a taken one would replace that flow. */
async function freeName(title: string): Promise<string> {
  const wanted =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 100) ?? "flow";
  const taken = new Set((await api.processDesign.vocabulary.query()).flows);
  for (;;) {
    const name = unusedName(wanted, taken);
    if ((await api.processDesign.page.query({ name })).total === 0) return name;
    taken.add(name);
  }
}

export function NewDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const [chosen, setChosen] = useState("");
  const [typed, setTyped] = useState<string>();
  const template = templates.find(({ id }) => id === chosen)?.flows[locale];
  const title = typed ?? template?.title ?? "";
  const create = useNewDraft(async ({ title }: { title: string; chosen: string }) => {
    const name = await freeName(title);
    return template ? { ...template, name, title } : blankFlow(name, title);
  });
  const starts = [
    { id: "", title: t("design.new.blank"), description: t("design.new.blankHint") },
    ...templates.map(({ id, flows }) => ({ ...flows[locale], id })),
  ];
  return (
    <FormDialog
      title={t("design.new.title")}
      submitLabel={t("design.new.create")}
      intent={create}
      onSubmit={() => create.mutate({ title: title.trim(), chosen })}
      onClose={onClose}
    >
      <Labelled label={t("settings.labels.title")}>
        <Input required maxLength={500} value={title} onChange={setTyped} />
      </Labelled>
      <Labelled group label={t("design.new.from")}>
        {starts.map(({ id, title, description }) => (
          <Tick
            key={id}
            type="radio"
            name="start"
            className="gap-3 rounded-md px-2 py-1.5 has-checked:bg-tint"
            checked={id === chosen}
            onChange={() => setChosen(id)}
          >
            <span>
              {title}
              <span className="block text-xs text-muted">{description}</span>
            </span>
          </Tick>
        ))}
      </Labelled>
    </FormDialog>
  );
}
