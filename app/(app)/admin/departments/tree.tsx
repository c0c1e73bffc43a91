import { useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, Ellipsis, FolderInput, Pencil, Plus, TextCursorInput, Trash2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useNames } from "@/app/_api/names";
import { trpc } from "@/app/_api/trpc";
import { addressOf } from "@/app/_components/address";
import { IconButton } from "@/app/_components/button";
import { toggled } from "@/app/_components/controls";
import { Link } from "@/app/_components/link";
import { Menu, MenuItem } from "@/app/_components/menu";
import type { Department } from "@/server/core/engine/world";
import { AddPartDialog, DepartmentDialog, MoveDialog, RemoveDialog, RenameDialog } from "./dialogs";

const verbs = [
  { name: "addPart", icon: Plus, Dialog: AddPartDialog },
  { name: "edit", icon: Pencil, Dialog: DepartmentDialog },
  { name: "rename", icon: TextCursorInput, Dialog: RenameDialog },
  { name: "move", icon: FolderInput, Dialog: MoveDialog },
  { name: "remove", icon: Trash2, Dialog: RemoveDialog },
] as const;

/** With more departments than this, only the top level is expanded at first. */
const openUpTo = 60;

export function Tree({ departments }: { departments: Department[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const [flipped, setFlipped] = useState<string[]>([]);
  const [task, setTask] = useState<{ verb: (typeof verbs)[number]; department: Department }>();
  const { data: headcounts } = useQuery(trpc.directory.headcounts.queryOptions({ kind: "departments" }));
  const people = new Map(headcounts?.map(({ name, people }) => [name, people]));

  const partsOf = (parent?: string): Department[] => departments.filter((each) => each.parent === parent);
  const isOpen = ({ name, parent }: Department): boolean =>
    (!parent || departments.length <= openUpTo) !== flipped.includes(name);
  const shownUnder = (parent?: string): Department[] =>
    partsOf(parent).flatMap((part) => [part, ...(isOpen(part) ? shownUnder(part.name) : [])]);
  const nameOf = useNames([...new Set(shownUnder().flatMap(({ heads }) => heads))]);

  function branch(department: Department): ReactNode {
    const { name, heads } = department;
    const parts = partsOf(name);
    const open = isOpen(department);
    return (
      <li key={name}>
        <div className="flex items-center gap-1 rounded-md py-1 hover:bg-tint">
          {parts.length > 0 ? (
            <IconButton
              icon={open ? ChevronDown : ChevronRight}
              label={t("departments.partsOf", { name })}
              aria-expanded={open}
              onClick={() => setFlipped(toggled(flipped, name, !flipped.includes(name)))}
            />
          ) : (
            <span className="w-9 shrink-0 sm:w-8" />
          )}
          <div className="min-w-0 flex-1">
            <p className="font-medium">{name}</p>
            <p className="text-xs text-muted">
              {heads.length > 0
                ? t("departments.headedBy", { names: format.list(heads.map(nameOf)) })
                : t("departments.noHead")}
            </p>
          </div>
          {headcounts && (
            <Link
              href={addressOf("/admin/people", { department: name })}
              className="shrink-0 p-2 text-xs text-muted hover:underline"
            >
              {t("people.count", { count: people.get(name) ?? 0 })}
            </Link>
          )}
          <Menu trigger={<IconButton icon={Ellipsis} label={t("common.actionsFor", { item: name })} />}>
            {verbs.map((verb) => (
              <MenuItem key={verb.name} icon={verb.icon} onClick={() => setTask({ verb, department })}>
                {t(`departments.verbs.${verb.name}`)}
              </MenuItem>
            ))}
          </Menu>
        </div>
        {open && parts.length > 0 && <ul className="ml-4 border-l sm:pl-2">{parts.map(branch)}</ul>}
      </li>
    );
  }

  return (
    <>
      <ul className="rounded-lg border p-1">{partsOf().map(branch)}</ul>
      {task && <task.verb.Dialog department={task.department} onClose={() => setTask(undefined)} />}
    </>
  );
}
