import { useInfiniteQuery } from "@tanstack/react-query";
import { UsersRound } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, paged, trpc } from "@/app/_api/trpc";
import { Input, Labelled, Tick, toggled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Paged } from "@/app/_components/paged";
import { Empty } from "@/app/_components/states";
import { sameName } from "@/server/core/engine/directory";
import { LastHolderNotice } from "./last-holder-notice";

export type Kind = "roles" | "posts";

interface Props {
  kind: Kind;
  onClose: () => void;
}

/** A role or post exists for as long as someone holds it. */
export function NewDialog({ kind, onClose }: Props): ReactNode {
  const t = useTranslations();
  const [draft, bind] = useDraft({ name: "", add: listed("") });
  const save = useIntent(via(api.directory.saveHolders), onClose);
  return (
    <FormDialog
      title={t(`people.${kind}.add`)}
      intent={save}
      onSubmit={() => save.mutate({ kind, ...draft })}
      onClose={onClose}
    >
      <Labelled label={t(`people.${kind}.name`)} required>
        <Input required maxLength={200} {...bind("name")} />
      </Labelled>
      <Labelled label={t("roles.holders")} required>
        <PeoplePicker required {...bind("add")} />
      </Labelled>
    </FormDialog>
  );
}

export function HoldersDialog({ kind, name, onClose }: Props & { name: string }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const holders = useInfiniteQuery(trpc.directory.people.infiniteQueryOptions({ group: { kind, name } }, paged));
  const [draft, bind] = useDraft({ add: listed(""), remove: listed("") });
  const save = useIntent(via(api.directory.saveHolders), onClose);
  const losing = (holders.data?.pages ?? [])
    .flatMap(({ items }) => items)
    .filter(({ active, username }) => active && draft.remove.includes(username));
  return (
    <FormDialog
      title={t("roles.holdersOf", { name })}
      intent={save}
      onSubmit={() => save.mutate({ kind, name, ...draft })}
      onClose={onClose}
    >
      <Labelled label={t("roles.giveTo")}>
        <PeoplePicker {...bind("add")} />
      </Labelled>
      <Labelled group label={t("roles.holders")} help={t("roles.untick")}>
        <Paged query={holders} empty={<Empty icon={UsersRound} title={t("people.count", { count: 0 })} />}>
          {(people) =>
            people.map((person) => {
              const { username, active, departments } = person;
              const serves = person[kind].find((held) => sameName(held.name, name))?.serves ?? [];
              return (
                <Tick
                  key={username}
                  checked={!draft.remove.includes(username)}
                  onChange={(keeps) => bind("remove").onChange(toggled(draft.remove, username, !keeps))}
                >
                  {person.name}
                  <span className="text-xs text-muted">
                    {active ? format.list(serves.length > 0 ? serves : departments) : t("people.inactive")}
                  </span>
                </Tick>
              );
            })
          }
        </Paged>
      </Labelled>
      {draft.add.length === 0 && <LastHolderNotice kind={kind} name={name} losing={losing.length} />}
    </FormDialog>
  );
}
