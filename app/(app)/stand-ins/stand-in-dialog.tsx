import { DateTime } from "luxon";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useEdit } from "@/app/_api/edit";
import { api, type Inputs, type Outputs } from "@/app/_api/trpc";
import { Input, Labelled, Tick } from "@/app/_components/controls";
import { FormDialog } from "@/app/_components/dialog";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { listed, useDraft } from "@/app/_components/draft";
import { Picker } from "@/app/_components/picker";
import { useFlowTitles } from "./flow-titles";

export type Rule = Outputs["processSurrogate"]["detail"];

interface Props {
  /** The rule to edit. Absent when one is being added. */
  rule?: Rule;
  /** Whose stand-in it is, if not my own. */
  holder?: string;
  /** The calendar's time zone, in which a rule's days begin and end. */
  zone: string;
  onClose: () => void;
}

export function StandInDialog({ rule, holder, zone, onClose }: Props): ReactNode {
  const t = useTranslations("standIns");
  const { names, titleOf } = useFlowTitles();
  const dayOf = (at: string | null | undefined, shiftMs = 0): string =>
    DateTime.fromISO(at ?? "", { zone })
      .plus(shiftMs)
      .toISODate() ?? "";
  // `until` is the first moment that the rule no longer covers.
  const days = { from: dayOf(rule?.from), until: dayOf(rule?.until, -1) };
  const [draft, bind] = useDraft({
    deputy: listed(rule?.deputy),
    flows: rule?.flows ?? [],
    enabled: rule?.enabled ?? true,
    ...days,
  });
  const save = useEdit(
    rule && { deputy: rule.deputy, flows: rule.flows, enabled: rule.enabled, from: rule.from, until: rule.until },
    (terms: Inputs["processSurrogate"]["save"], key) => {
      const { save, update } = api.processSurrogate;
      return rule ? update.mutate({ ...terms, id: rule.id, ...key }) : save.mutate({ ...terms, holder, ...key });
    },
    onClose,
  );

  /** The value to save for `from` or `until`. If its day is unchanged, a time of day set through the API is kept. */
  const edge = (side: keyof typeof days): string | null =>
    (draft[side] === days[side] ? rule?.[side] : draft[side]) || null;

  return (
    <FormDialog
      title={t(rule ? "edit" : "add")}
      description={t(holder ? "othersHint" : "hint")}
      intent={save}
      onSubmit={() => save.mutate({ ...draft, deputy: draft.deputy.join(), from: edge("from"), until: edge("until") })}
      onClose={onClose}
    >
      <Labelled label={t("deputy")} required>
        <PeoplePicker single required {...bind("deputy")} />
      </Labelled>
      <div className="grid grid-cols-2 gap-3">
        <Labelled label={t("firstDay")}>
          <Input type="date" min="2000-01-01" max="2999-12-31" {...bind("from")} />
        </Labelled>
        <Labelled label={t("lastDay")}>
          <Input type="date" min={draft.from} max="2999-12-31" {...bind("until")} />
        </Labelled>
      </div>
      <Labelled label={t("flows")} help={t("flowsHelp")}>
        <Picker choices={names} labelOf={titleOf} {...bind("flows")} />
      </Labelled>
      {rule && (
        <Tick checked={draft.enabled} onChange={bind("enabled").onChange}>
          {t("on")}
        </Tick>
      )}
    </FormDialog>
  );
}
