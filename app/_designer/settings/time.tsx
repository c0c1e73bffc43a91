import type { ReactNode } from "react";
import type { Due, Span } from "@/server/core/definition/due";
import type { Flow } from "@/server/core/definition/flow";
import { splitDuration } from "../editing/amounts";
import type { Binding } from "./binding";
import { fieldLabels, OneOfSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, NumberSetting, TextSetting } from "./settings";

export function DurationSetting({ value, onChange, ...labelling }: Setting<string>): ReactNode {
  const { labels, choices } = useWording();
  const { count, unit } = splitDuration(value);
  return (
    <div className="grid grid-cols-[3fr_2fr] gap-2">
      <NumberSetting {...labelling} value={count} onChange={(typed: number) => onChange(typed + unit)} />
      <ChoiceSetting label={labels.unit} choices={choices.unit} value={unit} onChange={(to) => onChange(count + to)} />
    </div>
  );
}

export function SpanSettings(span: Binding<Span>): ReactNode {
  const { choices, words } = useWording();
  const part = useParts()(span);
  return (
    <>
      <DurationSetting {...part("after")} />
      <ChoiceSetting {...part("clock")} choices={choices.clock} unset={words.workingByDefault} />
    </>
  );
}

const beginnings = {
  after: { after: "1d" },
  at: { at: "" },
  nextTimeOfDay: { nextTimeOfDay: "09:00" },
  field: { field: "" },
};

export function DueSettings({ flow, value, onChange }: Binding<Due> & { flow: Flow }): ReactNode {
  const { labels, choices } = useWording();
  const partsOf = useParts();
  const kind = (Object.keys(beginnings) as (keyof typeof beginnings)[]).find((key) => key in value) ?? "after";

  function details(): ReactNode {
    if ("after" in value) return <SpanSettings value={value} onChange={onChange} />;
    if ("field" in value) {
      const dates = fieldLabels(flow, ["date", "dateTime", "text", "computed"]);
      return <OneOfSetting {...partsOf<typeof value>({ value, onChange })("field")} labels={dates} />;
    }
    if ("nextTimeOfDay" in value) {
      return <TextSetting {...partsOf<typeof value>({ value, onChange })("nextTimeOfDay")} type="time" />;
    }
    const at = partsOf<typeof value>({ value, onChange })("at");
    // The browser's control cannot show an offset, and leaves out the seconds that the format needs.
    if (/(Z|[+-]\d\d:\d\d)$/.test(at.value)) return <TextSetting {...at} />;
    return (
      <TextSetting
        {...at}
        type="datetime-local"
        onChange={(local: string) => at.onChange(local.replace(/T\d\d:\d\d$/, "$&:00"))}
      />
    );
  }

  return (
    <>
      <ChoiceSetting
        label={labels.moment}
        choices={choices.moment}
        value={kind}
        onChange={(to) => onChange(beginnings[to])}
      />
      {details()}
    </>
  );
}
