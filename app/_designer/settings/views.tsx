import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { IconButton } from "@/app/_components/button";
import { Labelled } from "@/app/_components/controls";
import type { Flow } from "@/server/core/definition/flow";
import type { TeamCalendar, TitledView } from "@/server/core/definition/view";
import { orNone } from "./binding";
import { fieldLabels } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, OptionalSetting } from "./settings";

/** Offered only for a form with dates. */
export function TeamCalendarSetting({
  flow,
  ...setting
}: Setting<TeamCalendar | undefined> & { flow: Flow }): ReactNode {
  const { choices, words } = useWording();
  const partsOf = useParts();
  const [ranges, dates] = [fieldLabels(flow, ["dateRange"]), fieldLabels(flow, ["date"])];
  const starts = new Map([...ranges, ...dates]);
  const [field = ""] = starts.keys();
  if (starts.size === 0 && !setting.value) return null;
  return (
    <OptionalSetting {...setting} fresh={{ field, shownTo: "team" }}>
      {(calendar) => {
        const part = partsOf(calendar);
        const until = part("until", "lastDay");
        return (
          <>
            <ChoiceSetting {...part("field", "awayDates")} choices={Object.fromEntries(starts)} />
            {(until.value || !ranges.has(calendar.value.field)) && (
              <ChoiceSetting {...until} choices={Object.fromEntries(dates)} unset={words.sameDay} />
            )}
            <ChoiceSetting {...part("shownTo")} choices={choices.shownTo} />
          </>
        );
      }}
    </OptionalSetting>
  );
}

/** The views that came with the flow, such as a template's. People make their own on the screen of views. */
export function ViewsSetting({ label, help, ...binding }: Setting<TitledView[] | undefined>): ReactNode {
  const t = useTranslations("form");
  const { value: views, onChange } = orNone(binding);
  if (views.length === 0) return null;
  return (
    <Labelled group label={label} help={help}>
      <ul className="divide-y rounded-md border">
        {[...views.entries()].map(([index, { title }]) => (
          <li key={index} className="flex items-center justify-between gap-2 py-1 pr-1 pl-2.5">
            {title}
            <IconButton
              icon={Trash2}
              label={t("removeLine", { number: index + 1 })}
              onClick={() => onChange(views.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ul>
    </Labelled>
  );
}
