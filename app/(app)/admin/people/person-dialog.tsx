import { useQuery } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { useEdit } from "@/app/_api/edit";
import { via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, type Inputs, type Outputs, trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Labelled, Select } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Notice } from "@/app/_components/notice";
import { sameName } from "@/server/core/engine/directory";
import { LastHolderNotice } from "../roles/last-holder-notice";

export type Person = Outputs["directory"]["people"]["items"][number];

const levels = ["member", "designer", "administrator"] as const;

export function PersonDialog({ person, onClose }: { person?: Person; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const me = useMe();
  const { data: held } = useQuery(trpc.directory.roles.queryOptions());
  const [draft, bind] = useDraft({
    username: person?.username ?? "",
    name: person?.name ?? "",
    email: person?.email ?? "",
    access: person?.access ?? "member",
    manager: listed(person?.manager),
    departments: person?.departments ?? [],
    roles: person?.roles ?? [],
    posts: person?.posts ?? [],
  });
  const save = useEdit(person && editable(person), via(api.directory.savePerson), onClose);
  return (
    <FormDialog
      title={person ? t("common.editItem", { item: person.name }) : t("people.add")}
      intent={save}
      onSubmit={() => save.mutate({ ...draft, manager: draft.manager[0] ?? null, isNew: !person })}
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Labelled label={t("people.name")} required>
          <Input required {...bind("name")} />
        </Labelled>
        <Labelled label={t("entry.username")} required>
          <Input required disabled={!!person} autoCapitalize="none" autoComplete="off" {...bind("username")} />
        </Labelled>
        <Labelled label={t("people.email")}>
          <Input type="email" autoComplete="off" {...bind("email")} />
        </Labelled>
        <Labelled label={t("people.access")}>
          <Select
            options={levels.map((value) => ({ value, label: t(`common.access.${value}`) }))}
            {...bind("access")}
          />
        </Labelled>
        <Labelled label={t("people.manager")}>
          <PeoplePicker single {...bind("manager")} />
        </Labelled>
        <Labelled label={t("shell.nav.departments")} help={t("people.departmentsHelp")}>
          <DepartmentPicker {...bind("departments")} />
        </Labelled>
      </div>
      {person?.username === me.username && draft.access !== "administrator" && (
        <Notice tone="warn">{t("people.ownAccess")}</Notice>
      )}
      <Assignments kind="roles" known={held?.roles} {...bind("roles")} />
      <Assignments kind="posts" known={held?.posts} {...bind("posts")} />
      {person?.active &&
        (["roles", "posts"] as const).flatMap((kind) =>
          person[kind]
            .filter(({ name }) => !draft[kind].some((kept) => sameName(kept.name, name)))
            .map(({ name }) => <LastHolderNotice key={`${kind} ${name}`} kind={kind} name={name} losing={1} />),
        )}
    </FormDialog>
  );
}

function editable({
  name,
  email,
  access,
  manager,
  departments,
  roles,
  posts,
}: Person): Partial<Inputs["directory"]["savePerson"]> {
  return { name, email: email ?? null, access, manager: manager ?? null, departments, roles, posts };
}

interface AssignmentsProps {
  kind: "roles" | "posts";
  known?: string[];
  value: Person["roles"];
  onChange: (value: Person["roles"]) => void;
}

function Assignments({ kind, known = [], value, onChange }: AssignmentsProps): ReactNode {
  const t = useTranslations();
  const list = useId();
  return (
    <div className="space-y-2">
      {[...value.entries()].map(([line, { name, serves }]) => (
        <div key={line} className="grid grid-cols-[1fr_1fr_auto] items-start gap-2">
          <Labelled label={t(`people.${kind}.name`)}>
            <Input
              required
              list={list}
              value={name}
              onChange={(name) => onChange(value.with(line, { name, serves }))}
            />
          </Labelled>
          <Labelled label={t("people.serves")} help={serves.length === 0 && t("people.servesHelp")}>
            <DepartmentPicker value={serves} onChange={(serves) => onChange(value.with(line, { name, serves }))} />
          </Labelled>
          <IconButton
            icon={Trash2}
            label={t("common.removeItem", { item: name })}
            className="mt-6"
            onClick={() => onChange(value.toSpliced(line, 1))}
          />
        </div>
      ))}
      <Button icon={Plus} onClick={() => onChange([...value, { name: "", serves: [] }])}>
        {t(`people.${kind}.add`)}
      </Button>
      <datalist id={list}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}
