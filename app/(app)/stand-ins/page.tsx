"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Plus, UserRoundCog } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useIntent, via } from "@/app/_api/intent";
import { useMe } from "@/app/_api/me";
import { api, paged, trpc } from "@/app/_api/trpc";
import { Avatar } from "@/app/_components/avatar";
import { Button } from "@/app/_components/button";
import { Input, Labelled } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { exactly } from "@/app/_components/moment";
import { Paged } from "@/app/_components/paged";
import { Picker } from "@/app/_components/picker";
import { RemoveButton } from "@/app/_components/remove-button";
import { Row, Rows } from "@/app/_components/rows";
import { Screen } from "@/app/_components/screen";
import { Empty } from "@/app/_components/states";

function useFlowTitles(): { names: string[]; titleOf: (name: string) => string } {
  const { data = [] } = useQuery(trpc.processDefine.startable.queryOptions());
  return {
    names: data.map(({ name }) => name),
    titleOf: (name) => data.find((flow) => flow.name === name)?.title ?? name,
  };
}

export default function StandInsPage(): ReactNode {
  const t = useTranslations("standIns");
  const format = useFormatter();
  const me = useMe();
  const { titleOf } = useFlowTitles();
  const [adding, setAdding] = useState(false);
  const rules = useInfiniteQuery(trpc.processSurrogate.page.infiniteQueryOptions({}, paged));
  const time = (at: string): string => format.dateTime(new Date(at), exactly);
  return (
    <Screen
      title={t("title")}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t("add")}
        </Button>
      }
    >
      <Paged query={rules} empty={<Empty icon={UserRoundCog} title={t("empty")} hint={t("hint")} />}>
        {(items) => (
          <Rows>
            {items.map(({ id, holder, holderName, deputyName, flows, from, until, enabled }) => {
              const mine = holder === me.username;
              return (
                <Row
                  key={id}
                  lead={<Avatar name={mine ? deputyName : holderName} />}
                  title={mine ? t("forMe", { name: deputyName }) : t("byMe", { name: holderName })}
                  facts={[
                    !enabled && t("off"),
                    flows.length === 0 ? t("allFlows") : format.list(flows.map(titleOf)),
                    from && t("since", { time: time(from) }),
                    until ? t("until", { time: time(until) }) : t("noEnd"),
                  ]}
                >
                  {mine && (
                    <RemoveButton
                      item={deputyName}
                      remove={(key) => api.processSurrogate.remove.mutate({ id, ...key })}
                    />
                  )}
                </Row>
              );
            })}
          </Rows>
        )}
      </Paged>
      {adding && <AddStandIn onClose={() => setAdding(false)} />}
    </Screen>
  );
}

function AddStandIn({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations("standIns");
  const { names, titleOf } = useFlowTitles();
  const [{ deputy, flows, from, until }, bind] = useDraft({
    deputy: listed(""),
    flows: listed(""),
    from: "",
    until: "",
  });
  const save = useIntent(via(api.processSurrogate.save), onClose);
  return (
    <FormDialog
      title={t("add")}
      description={t("hint")}
      intent={save}
      onSubmit={() => save.mutate({ deputy: deputy.join(), flows, from: from || null, until: until || null })}
      onClose={onClose}
    >
      <Labelled label={t("deputy")} required>
        <PeoplePicker single required {...bind("deputy")} />
      </Labelled>
      <div className="grid grid-cols-2 gap-3">
        <Labelled label={t("firstDay")}>
          <Input type="date" {...bind("from")} />
        </Labelled>
        <Labelled label={t("lastDay")}>
          <Input type="date" min={from} {...bind("until")} />
        </Labelled>
      </div>
      <Labelled label={t("flows")} help={t("flowsHelp")}>
        <Picker choices={names} labelOf={titleOf} {...bind("flows")} />
      </Labelled>
    </FormDialog>
  );
}
