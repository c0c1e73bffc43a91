import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Labelled } from "../controls";
import { PeoplePicker } from "../directory-pickers";

export type Picks = Record<string, string[]>;

export interface PickOffer {
  node: string;
  title?: string;
  required: boolean;
  from?: string[];
}

/** The picks that are still on offer and name someone. */
export function picksFor(offers: PickOffer[], picks: Picks): Picks {
  return Object.fromEntries(offers.flatMap(({ node }) => (picks[node]?.length ? [[node, picks[node]]] : [])));
}

interface Props {
  offers: PickOffer[];
  value: Picks;
  onChange: (picks: Picks) => void;
}

export function ApproverPicks({ offers, value, onChange }: Props): ReactNode {
  const t = useTranslations("form");
  return offers.map(({ node, title, required, from }) => (
    <Labelled
      key={node}
      label={t("pick", { step: title ?? node })}
      required={required}
      help={required ? undefined : t("pickHelp")}
    >
      <PeoplePicker
        from={from}
        required={required}
        value={value[node] ?? []}
        onChange={(people) => onChange({ ...value, [node]: people })}
      />
    </Labelled>
  ));
}
