import { Plus, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ClipboardEvent, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Labelled, type Option, Tick } from "@/app/_components/controls";
import { limits } from "@/server/core/definition/limits";
import type { Binding } from "../settings/binding";
import { Sortable } from "./sortable";

/** Conditions and stored requests know an option by its value, so only a new option's value follows its label. */
export function OptionsSetting({ value: options, onChange, isNew }: Binding<Option[]> & { isNew: boolean }): ReactNode {
  const t = useTranslations("formDesigner");
  const frame = useRef<HTMLDivElement>(null);
  const follows = useRef(false);
  const [showsValues, setShowsValues] = useState(false);

  function add(): void {
    flushSync(() => onChange([...options, { value: "", label: "" }]));
    frame.current?.querySelector<HTMLElement>("li:last-child input")?.focus();
  }

  function paste(event: ClipboardEvent, index: number): void {
    const lines = event.clipboardData.getData("text").match(/\S(.*\S)?/g) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    const pasted = lines.slice(0, limits.options - options.length).map((label) => ({ value: label, label }));
    onChange(follows.current ? options.toSpliced(index, 1, ...pasted) : options.toSpliced(index + 1, 0, ...pasted));
  }

  return (
    <Labelled group label={t("settings.options")} help={t("settings.optionsHelp")}>
      <div ref={frame}>
        <Sortable label={t("settings.options")} items={options} onChange={onChange}>
          {(option, handle, index) => {
            const name = t("option", { number: index + 1 });
            const change = (part: Partial<Option>): void => onChange(options.with(index, { ...option, ...part }));
            return (
              <div className="flex items-center gap-1 py-0.5">
                {handle}
                <Input
                  aria-label={name}
                  value={option.label}
                  onFocus={() => {
                    follows.current = option.value === "" || (isNew && option.value === option.label);
                  }}
                  onChange={(label) => change(follows.current ? { label, value: label } : { label })}
                  onPaste={(event) => paste(event, index)}
                />
                {showsValues && (
                  <Input
                    aria-label={t("settings.valueOf", { option: name })}
                    value={option.value}
                    className="font-mono"
                    onChange={(value) => change({ value })}
                  />
                )}
                <IconButton
                  icon={X}
                  label={t("settings.removeOption", { option: name })}
                  disabled={options.length === 1}
                  onClick={() => onChange(options.toSpliced(index, 1))}
                />
              </div>
            );
          }}
        </Sortable>
      </div>
      <div className="mt-1 flex items-center justify-between">
        <Button look="quiet" icon={Plus} disabled={options.length >= limits.options} onClick={add}>
          {t("settings.addOption")}
        </Button>
        <Tick className="text-xs text-muted" checked={showsValues} onChange={setShowsValues}>
          {t("settings.showValues")}
        </Tick>
      </div>
    </Labelled>
  );
}
