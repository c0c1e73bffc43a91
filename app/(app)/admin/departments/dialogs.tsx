import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useEdit } from "@/app/_api/edit";
import { useIntent, via } from "@/app/_api/intent";
import { api, trpc } from "@/app/_api/trpc";
import { Input, Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Notice } from "@/app/_components/notice";
import { sameName } from "@/server/core/engine/directory";
import type { Department } from "@/server/core/engine/world";

interface Props<Given = Department> {
  department: Given;
  onClose: () => void;
}

export function DepartmentDialog({ department, onClose }: Props<Partial<Department>>): ReactNode {
  const t = useTranslations();
  const { name = "", parent, heads = [], supervisors = [] } = department;
  const [draft, bind] = useDraft({ name, parent: listed(parent), heads, supervisors });
  const saved = name ? { parent: parent ?? null, heads, supervisors } : undefined;
  const save = useEdit(saved, via(api.directory.saveDepartment), onClose);
  return (
    <FormDialog
      title={name ? t("common.editItem", { item: name }) : t("departments.add")}
      intent={save}
      onSubmit={() => save.mutate({ ...draft, parent: draft.parent[0] ?? null, isNew: !name })}
      onClose={onClose}
    >
      {!name && (
        <>
          <Labelled label={t("departments.name")} required>
            <Input required maxLength={200} {...bind("name")} />
          </Labelled>
          <FormerNameNotice name={draft.name} />
          <Labelled label={t("departments.parent")}>
            <DepartmentPicker single {...bind("parent")} />
          </Labelled>
        </>
      )}
      <Labelled label={t("departments.heads")}>
        <PeoplePicker {...bind("heads")} />
      </Labelled>
      <Labelled label={t("departments.supervisors")} help={t("departments.supervisorsHelp")}>
        <PeoplePicker {...bind("supervisors")} />
      </Labelled>
    </FormDialog>
  );
}

/** A renamed department answers to its former name until another takes it, so taking it redirects flows. */
function FormerNameNotice({ name, renaming }: { name: string; renaming?: string }): ReactNode {
  const t = useTranslations("departments");
  const { data: departments = [] } = useQuery(trpc.directory.departments.queryOptions());
  const isWanted = (other: string): boolean => sameName(other, name.trim());
  const owner = departments.find(({ formerNames }) => formerNames.some(isWanted))?.name;
  if (!owner || owner === renaming || departments.some((department) => isWanted(department.name))) return null;
  return <Notice tone="warn">{t("formerName", { owner })}</Notice>;
}

export function AddPartDialog({ department, onClose }: Props): ReactNode {
  return <DepartmentDialog department={{ parent: department.name }} onClose={onClose} />;
}

export function RenameDialog({ department: { name }, onClose }: Props): ReactNode {
  const t = useTranslations("departments");
  const [to, setTo] = useState(name);
  const rename = useIntent(via(api.directory.renameDepartment), onClose);
  return (
    <FormDialog
      title={t("renameTitle", { name })}
      intent={rename}
      onSubmit={() => rename.mutate({ name, to })}
      onClose={onClose}
    >
      <Labelled label={t("name")} required>
        <Input required maxLength={200} value={to} onChange={setTo} />
      </Labelled>
      <FormerNameNotice name={to} renaming={name} />
    </FormDialog>
  );
}

export function MoveDialog({ department: { name, parent }, onClose }: Props): ReactNode {
  const t = useTranslations("departments");
  const [to, setTo] = useState(listed(parent));
  const move = useEdit({ parent: parent ?? null }, via(api.directory.saveDepartment), onClose);
  return (
    <FormDialog
      title={t("moveTitle", { name })}
      intent={move}
      onSubmit={() => move.mutate({ name, parent: to[0] ?? null })}
      onClose={onClose}
    >
      <Labelled label={t("parent")} help={t("moveHelp")}>
        <DepartmentPicker single value={to} onChange={setTo} />
      </Labelled>
    </FormDialog>
  );
}

export function RemoveDialog({ department: { name }, onClose }: Props): ReactNode {
  const t = useTranslations("common");
  const remove = useIntent(via(api.directory.removeDepartment), onClose);
  return (
    <FormDialog
      title={t("confirmRemove", { item: name })}
      submitLabel={t("remove")}
      look="danger"
      intent={remove}
      onSubmit={() => remove.mutate({ name })}
      onClose={onClose}
    />
  );
}
