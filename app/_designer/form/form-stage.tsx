import { Tabs } from "@base-ui/react/tabs";
import { MousePointerClick } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Empty } from "@/app/_components/states";
import { TabList } from "@/app/_components/tabs";
import { limits } from "@/server/core/definition/limits";
import type { StageProps } from "../draft/stage";
import { useFieldEdits } from "./field-edits";
import { fieldAt, placeOf } from "./field-path";
import { FieldSettings } from "./field-settings";
import { Outline } from "./outline";
import { Palette } from "./palette";
import { Preview } from "./preview";
import { RightsGrid } from "./rights-grid";
import { RulesSetting } from "./rules-setting";

export function FormStage(stage: StageProps): ReactNode {
  const t = useTranslations("formDesigner");
  const { flow, field: path } = stage;
  const field = path === undefined ? undefined : fieldAt(flow, path);
  const panel = useRef<HTMLElement>(null);
  const [additions, setAdditions] = useState(0);
  // `path` is the field that was selected when the tab was opened. Selecting another, as the problem list may, leaves it.
  const [opened, setOpened] = useState<{ tab: string; path?: string }>();
  const edits = useFieldEdits(stage, () => setAdditions(additions + 1));

  // The next thing to do with a new field is to type its label.
  useEffect(() => {
    const label = additions > 0 ? panel.current?.querySelector("input") : undefined;
    label?.focus();
    label?.select();
  }, [additions]);

  return (
    <Tabs.Root
      value={opened && opened.path === path ? opened.tab : "fields"}
      onValueChange={(tab) => setOpened({ tab, path })}
      className="flex min-h-0 min-w-0 flex-1 flex-col"
    >
      <TabList
        className="px-4"
        tabs={(["fields", "rules", "rights"] as const).map((id) => ({ id, label: t(`tabs.${id}`) }))}
      />
      <Tabs.Panel value="fields" className="flex min-h-0 flex-1 max-lg:flex-col max-lg:overflow-y-auto">
        <div className="flex shrink-0 flex-col lg:w-69 lg:border-r">
          <div className="border-b p-3">
            <Palette full={flow.form.length >= limits.fields} onAdd={edits.add} />
          </div>
          <div className="min-h-0 overflow-y-auto p-1.5">
            <Outline {...stage} onAdd={edits.add} />
          </div>
        </div>
        <Preview {...stage} />
        <aside ref={panel} aria-label={t("settings.title")} className="shrink-0 overflow-y-auto lg:w-80 lg:border-l">
          {path !== undefined && field ? (
            <FieldSettings key={placeOf(flow, path)} {...{ stage, edits, path, field }} />
          ) : (
            <Empty icon={MousePointerClick} title={t("settings.none")} hint={t("settings.noneHint")} />
          )}
        </aside>
      </Tabs.Panel>
      <Tabs.Panel value="rules" className="flex min-h-0 flex-1 max-lg:flex-col max-lg:overflow-y-auto">
        <div className="shrink-0 p-4 lg:w-md lg:overflow-y-auto lg:border-r">
          <RulesSetting {...stage} />
        </div>
        <Preview {...stage} field={undefined} showField={() => {}} />
      </Tabs.Panel>
      <Tabs.Panel value="rights" className="flex min-h-0 flex-1">
        <RightsGrid {...stage} />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
