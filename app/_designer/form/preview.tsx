import clsx from "clsx";
import { Monitor, RotateCcw, Smartphone, SquarePen } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { Button, IconButton } from "@/app/_components/button";
import { FormEditor, type FormHandle } from "@/app/_components/form/form-editor";
import { Empty } from "@/app/_components/states";
import { toast } from "@/app/_components/toasts";
import type { Field } from "@/server/core/definition/field";
import { checkForm } from "@/server/core/definition/form";
import type { Json, Values } from "@/server/core/definition/primitives";
import type { StageProps } from "../draft/stage";
import { useShapedForm, useTables } from "../draft/tables";
import { drawable, drawableRules } from "./drawable";
import { partsOf } from "./field-path";
import { keysOf } from "./field-types";
import { hiddenBy, isStep, rightAt } from "./rights";
import { useStarter } from "./use-starter";

const devices = { desktop: Monitor, phone: Smartphone };

export function Preview(stage: StageProps): ReactNode {
  const t = useTranslations("formDesigner.preview");
  const [device, setDevice] = useState<keyof typeof devices>("desktop");
  const [resets, setResets] = useState(0);
  const { title, description, form } = stage.flow;

  return (
    <section aria-label={t("title")} className="@container flex min-h-96 min-w-0 flex-1 flex-col bg-canvas">
      <div className="flex items-center gap-1 px-3 pt-2">
        <h2 className="mr-auto text-xs font-medium text-muted">{t("title")}</h2>
        {(["desktop", "phone"] as const).map((each) => (
          <IconButton
            key={each}
            icon={devices[each]}
            label={t(each)}
            aria-pressed={each === device}
            className="aria-pressed:bg-accent/10 aria-pressed:text-accent"
            onClick={() => setDevice(each)}
          />
        ))}
        <IconButton icon={RotateCcw} label={t("reset")} onClick={() => setResets(resets + 1)} />
      </div>
      <div className="flex flex-1 items-start overflow-auto p-3">
        {form.length === 0 ? (
          <Empty icon={SquarePen} title={t("empty")} hint={t("emptyHint")} />
        ) : (
          <div
            className={clsx(
              "mx-auto space-y-4 border bg-surface",
              device === "phone"
                ? "w-[375px] shrink-0 rounded-3xl border-4 border-edge px-4 py-6"
                : "w-full max-w-3xl min-w-[35.5rem] rounded-lg p-5 @max-[37rem]:[zoom:0.85] @max-[32rem]:[zoom:0.75]",
            )}
          >
            <p className="text-base font-semibold">{title}</p>
            {description && <p className="whitespace-pre-wrap text-muted">{description}</p>}
            <StartForm key={resets} {...stage} />
          </div>
        )}
      </div>
    </section>
  );
}

/** The form as its starter gets it, to be tried out. Clicking a field opens its settings. */
function StartForm({ flow, field: selected, showField }: StageProps): ReactNode {
  const t = useTranslations("formDesigner.preview");
  const editor = useRef<FormHandle>(null);
  const frame = useRef<HTMLDivElement>(null);
  const starter = useStarter();
  const [entered, setEntered] = useState<Record<string, { shape: string; value: Json }>>({});

  const start = flow.nodes.filter(isStep).find(({ type }) => type === "start");
  const may = (field: Field): string =>
    !start ? "edit" : hiddenBy(flow, start, field) ? "hidden" : rightAt(start, field.key);
  const all = drawable(useShapedForm(flow.form));
  const fields = all.filter((field) => may(field) !== "hidden");
  const editable = keysOf(fields.filter((field) => may(field) === "edit"));
  const rules = drawableRules(flow, { all, shown: fields, editable }, useTables());
  const context = { starter, fresh: true, mayEdit: () => true };
  const typed = checkForm({ fields: all, otherValues: "keep" }, {}, context).values;
  // What was typed is kept only for as long as its field has the same key and type.
  const shapeAt = (key: string): string => shapeOf(fields.filter((field) => field.key === key));
  for (const [key, { shape, value }] of Object.entries(entered)) if (shape === shapeAt(key)) typed[key] = value;

  const selectedKey = selected && partsOf(selected).key;
  const marked = `[data-field="${CSS.escape(selectedKey ?? "")}"]`;
  useEffect(() => {
    frame.current?.querySelector(marked)?.scrollIntoView({ block: "nearest" });
    // The content security policy allows no <style> element.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`${marked} { outline: 1px dashed var(--color-accent); outline-offset: 6px; border-radius: 2px }`);
    document.adoptedStyleSheets = [sheet];
    return () => {
      document.adoptedStyleSheets = [];
    };
  }, [marked]);

  function enter(changes: Values): void {
    const shaped = Object.entries(changes).map(([key, value]) => [key, { shape: shapeAt(key), value }]);
    setEntered({ ...entered, ...Object.fromEntries(shaped) });
  }

  function select({ target }: SyntheticEvent): void {
    const key = (target as Element).closest<HTMLElement>("[data-field]")?.dataset.field;
    if (key !== undefined && key !== selectedKey) showField(key);
  }

  return (
    <div ref={frame} className="space-y-5" onClickCapture={select}>
      <FormEditor ref={editor} {...{ fields, editable, rules, starter, typed }} onChange={enter} />
      <Button onClick={() => editor.current?.check() && toast(t("valid"))}>{t("check")}</Button>
    </div>
  );
}

function shapeOf(fields: Field[]): string {
  return fields
    .map(
      (field) =>
        `${field.key}:${field.type === "table" ? shapeOf(field.columns) : field.type === "lookup" ? field.table : field.type}`,
    )
    .join();
}
