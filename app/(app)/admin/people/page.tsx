"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Ellipsis, Link2, Pencil, Plus, UserRoundCheck, UserRoundX, UsersRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { api, paged, trpc } from "@/app/_api/trpc";
import { Avatar } from "@/app/_components/avatar";
import { Badge } from "@/app/_components/badge";
import { Button, IconButton } from "@/app/_components/button";
import { Input } from "@/app/_components/controls";
import { Menu, MenuItem } from "@/app/_components/menu";
import { ErrorNotice } from "@/app/_components/notice";
import { Paged } from "@/app/_components/paged";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { useSettled } from "@/app/_components/settled";
import { Empty } from "@/app/_components/states";
import { DeactivateDialog } from "./deactivate-dialog";
import { LinkDialog } from "./link-dialog";
import { type Person, PersonDialog } from "./person-dialog";

export default function PeoplePage(): ReactNode {
  const t = useTranslations();
  const [text, setText] = useState("");
  const [adding, setAdding] = useState(false);
  const people = useInfiniteQuery(
    trpc.directory.people.infiniteQueryOptions(
      { text: useSettled(text) },
      { ...paged, placeholderData: keepPreviousData },
    ),
  );
  return (
    <Screen
      title={t("shell.nav.people")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t("people.add")}
        </Button>
      }
    >
      <Input
        type="search"
        aria-label={t("people.search")}
        placeholder={t("people.search")}
        maxLength={200}
        value={text}
        onChange={setText}
      />
      <Paged query={people} empty={<Empty icon={UsersRound} title={t("common.noMatches")} />}>
        {(items) => (
          <Rows>
            {items.map((person) => (
              <PersonRow key={person.username} person={person} />
            ))}
          </Rows>
        )}
      </Paged>
      {adding && <PersonDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function PersonRow({ person }: { person: Person }): ReactNode {
  const t = useTranslations();
  const { username, name, access, active, departments, roles, posts } = person;
  const [dialog, setDialog] = useState<"edit" | "link" | "deactivate">();
  const close = (): void => setDialog(undefined);
  return (
    <Row
      lead={<Avatar name={name} />}
      title={name}
      badges={
        <>
          {access !== "member" && <Badge>{t(`common.access.${access}`)}</Badge>}
          {!active && <Badge tone="warn">{t("people.inactive")}</Badge>}
        </>
      }
      facts={[username, ...departments, ...[...posts, ...roles].map((held) => held.name)]}
    >
      {!active && <Reactivate username={username} />}
      <Menu trigger={<IconButton icon={Ellipsis} label={t("common.actionsFor", { item: name })} />}>
        <MenuItem icon={Pencil} onClick={() => setDialog("edit")}>
          {t("common.edit")}
        </MenuItem>
        {active && (
          <>
            <MenuItem icon={Link2} onClick={() => setDialog("link")}>
              {t("people.link")}
            </MenuItem>
            <MenuItem icon={UserRoundX} onClick={() => setDialog("deactivate")}>
              {t("people.deactivate")}
            </MenuItem>
          </>
        )}
      </Menu>
      {dialog === "edit" && <PersonDialog person={person} onClose={close} />}
      {dialog === "link" && <LinkDialog person={person} onClose={close} />}
      {dialog === "deactivate" && <DeactivateDialog person={person} onClose={close} />}
    </Row>
  );
}

function Reactivate({ username }: { username: string }): ReactNode {
  const t = useTranslations("people");
  const save = useIntent(via(api.directory.savePerson));
  return (
    <>
      <ErrorNotice error={save.error} />
      <Button look="quiet" icon={UserRoundCheck} onClick={() => save.mutate({ username, active: true })}>
        {t("reactivate")}
      </Button>
    </>
  );
}
