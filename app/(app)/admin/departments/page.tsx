"use client";

import { useQuery } from "@tanstack/react-query";
import { Network, Pencil, Plus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { useNames } from "@/app/_api/names";
import { api, trpc } from "@/app/_api/trpc";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { DepartmentPicker, PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty, Loaded } from "@/app/_components/states";
import type { Department } from "@/server/engine/world";

/** Each department followed by those under it. */
function inTreeOrder(all: Department[], parent?: string, depth = 0): (Department & { depth: number })[] {
  return all
    .filter((department) => department.parent === parent)
    .flatMap((department) => [{ ...department, depth }, ...inTreeOrder(all, department.name, depth + 1)]);
}

export default function DepartmentsPage(): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [editing, setEditing] = useState<Partial<Department>>();
  const query = useQuery(trpc.directory.departments.queryOptions());
  const nameOf = useNames([...new Set(query.data?.flatMap(({ heads }) => heads))]);
  return (
    <Screen
      title={t("shell.nav.departments")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setEditing({})}>
          {t("departments.add")}
        </Button>
      }
    >
      <Loaded query={query}>
        {(departments) =>
          departments.length === 0 ? (
            <Empty icon={Network} title={t("departments.empty")} hint={t("departments.emptyHint")} />
          ) : (
            <Rows>
              {inTreeOrder(departments).map(({ depth, ...department }) => {
                const { name, heads } = department;
                const names = format.list(heads.map(nameOf));
                return (
                  <Row
                    key={name}
                    lead={depth > 0 && <span style={{ width: `${depth * 1.5 - 0.75}rem` }} />}
                    title={name}
                    facts={[heads.length > 0 ? t("departments.headedBy", { names }) : t("departments.noHead")]}
                  >
                    <IconButton
                      icon={Pencil}
                      label={t("common.editItem", { item: name })}
                      onClick={() => setEditing(department)}
                    />
                    <RemoveButton
                      item={name}
                      remove={(key) => api.directory.removeDepartment.mutate({ name, ...key })}
                    />
                  </Row>
                );
              })}
            </Rows>
          )
        }
      </Loaded>
      {editing && <DepartmentDialog department={editing} onClose={() => setEditing(undefined)} />}
    </Screen>
  );
}

function DepartmentDialog({
  department,
  onClose,
}: {
  department: Partial<Department>;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations();
  const { name = "", parent, heads = [], supervisors = [] } = department;
  const [draft, bind] = useDraft({ name, parent: listed(parent), heads, supervisors });
  const save = useIntent(via(api.directory.saveDepartment), onClose);
  return (
    <FormDialog
      title={name ? t("common.editItem", { item: name }) : t("departments.add")}
      intent={save}
      onSubmit={() => save.mutate({ ...draft, parent: draft.parent[0] ?? null, isNew: !name })}
      onClose={onClose}
    >
      <Labelled label={t("departments.name")} required>
        <Input required disabled={!!name} {...bind("name")} />
      </Labelled>
      <Labelled label={t("departments.parent")}>
        <DepartmentPicker single {...bind("parent")} />
      </Labelled>
      <Labelled label={t("departments.heads")}>
        <PeoplePicker {...bind("heads")} />
      </Labelled>
      <Labelled label={t("departments.supervisors")} help={t("departments.supervisorsHelp")}>
        <PeoplePicker {...bind("supervisors")} />
      </Labelled>
    </FormDialog>
  );
}
