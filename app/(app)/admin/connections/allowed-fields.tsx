import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { trpc } from "@/app/_api/trpc";
import { Labelled, Tick } from "@/app/_components/controls";
import { PeoplePicker } from "@/app/_components/directory-pickers";
import { Picker, type PickerValueProps } from "@/app/_components/picker";
import type { Allowed } from "@/server/features/services/connection-settings";

interface Props {
  value: Allowed | null;
  onChange: (value: Allowed | null) => void;
}

/** Says which flows and designers may use a connection. */
export function AllowedFields({ value, onChange }: Props): ReactNode {
  const t = useTranslations("connections.allowed");
  return (
    <>
      <Labelled group label={t("question")}>
        <Tick type="radio" name="allowed" checked={!value} onChange={() => onChange(null)}>
          {t("all")}
        </Tick>
        <Tick type="radio" name="allowed" checked={!!value} onChange={() => onChange({ flows: [], designers: [] })}>
          {t("some")}
        </Tick>
      </Labelled>
      {value && (
        <>
          <Labelled label={t("flows")} help={t("flowsHelp")}>
            <FlowPicker value={value.flows} onChange={(flows) => onChange({ ...value, flows })} />
          </Labelled>
          <Labelled label={t("designers")} help={t("designersHelp")}>
            <PeoplePicker value={value.designers} onChange={(designers) => onChange({ ...value, designers })} />
          </Labelled>
        </>
      )}
    </>
  );
}

/** Offers what was typed too, since a flow has to be allowed before it can be published. */
function FlowPicker(props: PickerValueProps): ReactNode {
  const published = useQuery(trpc.processDesign.vocabulary.queryOptions()).data?.flows ?? [];
  const [typed, setTyped] = useState("");
  const text = typed.trim();
  const matches = published.filter((name) => name.toLowerCase().includes(text.toLowerCase()));
  return <Picker {...props} choices={[...new Set(text ? [...matches, text] : matches)]} onSearch={setTyped} />;
}
