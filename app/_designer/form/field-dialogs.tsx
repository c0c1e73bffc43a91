import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Input, Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import type { Field } from "@/server/core/definition/field";
import { fieldKey } from "@/server/core/definition/primitives";
import type { StageProps } from "../draft/stage";
import { type FieldUse, outlivesField } from "./field-uses";
import { UseList } from "./use-list";

interface Props {
  stage: StageProps;
  field: Field;
  uses: FieldUse[];
  onClose: () => void;
}

/** These dialogs change only the draft, so they give `FormDialog` a call that is never pending. */
const intent = { isPending: false, error: undefined };

export function RenameDialog(props: Props & { taken: string[]; onRename: (key: string) => void }): ReactNode {
  const t = useTranslations("formDesigner.rename");
  const { stage, field, uses, taken, onRename, onClose } = props;
  const [key, setKey] = useState(field.key);
  const problem = taken.includes(key) ? t("taken") : fieldKey.safeParse(key).success ? undefined : t("malformed");

  function rename(): void {
    if (problem) return;
    onRename(key);
    onClose();
  }

  return (
    <FormDialog
      title={t("title", { field: field.label })}
      submitLabel={t("submit")}
      onSubmit={rename}
      {...{ intent, onClose }}
    >
      <Labelled label={t("key")} help={t("help")} problem={problem}>
        <Input value={key} onChange={setKey} className="font-mono" />
      </Labelled>
      <Affected label={t("follow")} stage={stage} uses={uses} />
    </FormDialog>
  );
}

export function DeleteDialog({ stage, field, uses, onDelete, onClose }: Props & { onDelete: () => void }): ReactNode {
  const t = useTranslations("formDesigner.delete");
  return (
    <FormDialog
      title={t("title", { field: field.label })}
      submitLabel={t("submit")}
      look="danger"
      onSubmit={onDelete}
      {...{ intent, onClose }}
    >
      <Affected label={t("break")} stage={stage} uses={uses.filter(outlivesField)} />
      <Affected label={t("forget")} stage={stage} uses={uses.filter((use) => !outlivesField(use))} />
    </FormDialog>
  );
}

function Affected({ label, stage, uses }: { label: string } & Pick<Props, "stage" | "uses">): ReactNode {
  return (
    uses.length > 0 && (
      <Labelled group label={label}>
        <UseList {...stage} uses={uses} />
      </Labelled>
    )
  );
}
