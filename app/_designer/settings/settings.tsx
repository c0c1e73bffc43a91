import { ChevronRight, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/app/_components/button";
import { Input, Labelled, Select, TextArea, Tick, toggled } from "@/app/_components/controls";
import type { Binding } from "./binding";
import type { Setting } from "./parts";

/** Emptying the control removes an `optional` setting. */
export type Emptiable<Value> =
  (Setting<Value> & { optional?: false }) | (Setting<Value | undefined> & { optional: true });

type TextProps = Emptiable<string> & { long?: boolean; type?: string; placeholder?: string };

export function TextSetting({ long, type, placeholder, ...setting }: TextProps): ReactNode {
  const control = {
    value: setting.value ?? "",
    placeholder,
    onChange: (text: string) => (setting.optional ? setting.onChange(text || undefined) : setting.onChange(text)),
  };
  return (
    <Labelled label={setting.label} help={setting.help}>
      {long ? <TextArea {...control} /> : <Input type={type} {...control} />}
    </Labelled>
  );
}

export function NumberSetting({ placeholder, ...setting }: Emptiable<number> & { placeholder?: string }): ReactNode {
  // A number that must be there keeps its last value while its box is being retyped.
  const [isEmptied, setEmptied] = useState(false);

  function change(text: string): void {
    setEmptied(text === "");
    if (text !== "") setting.onChange(Number(text));
    else if (setting.optional) setting.onChange(undefined);
  }

  return (
    <Labelled label={setting.label} help={setting.help}>
      <Input
        type="number"
        step="any"
        placeholder={placeholder}
        value={isEmptied ? "" : (setting.value ?? "")}
        onChange={change}
        onBlur={() => setEmptied(false)}
      />
    </Labelled>
  );
}

interface ChoiceProps<Value extends string | undefined> extends Setting<Value> {
  choices: Record<NonNullable<NoInfer<Value>>, string>;
  /** What it is called when nothing is chosen. */
  unset?: string;
  hideLabel?: boolean;
}

export function ChoiceSetting<Value extends string | undefined>(props: ChoiceProps<Value>): ReactNode {
  const { value = "", onChange, choices, unset, ...labelling } = props;
  const options = Object.entries<string>(unset === undefined ? choices : { "": unset, ...choices });
  return (
    <Labelled {...labelling}>
      <Select
        value={value}
        options={options.map(([value, label]) => ({ value, label }))}
        onChange={(chosen) => onChange((chosen || undefined) as Value)}
      />
    </Labelled>
  );
}

export function FlagSetting({ label, help, value, onChange }: Setting<boolean | undefined>): ReactNode {
  return (
    <div>
      <Tick checked={value ?? false} onChange={(on) => onChange(on || undefined)}>
        {label}
      </Tick>
      {help && <p className="pl-6 text-xs text-muted">{help}</p>}
    </div>
  );
}

export function TicksSetting<Value extends string>(
  props: Binding<Value[]> & { choices: Record<NoInfer<Value>, string> },
): ReactNode {
  return (
    <div>
      {(Object.entries(props.choices) as [Value, string][]).map(([choice, label]) => (
        <Tick
          key={choice}
          checked={props.value.includes(choice)}
          onChange={(on) => props.onChange(toggled(props.value, choice, on))}
        >
          {label}
        </Tick>
      ))}
    </div>
  );
}

interface NestedProps<Value> {
  /** The initial value of a setting that is switched on, or of an item that is added. */
  fresh: NoInfer<Value>;
  children: (binding: Binding<Value>) => ReactNode;
}

/** A tick that switches a setting on, and then its controls. */
export function OptionalSetting<Value>(props: Setting<Value | undefined> & NestedProps<Value>): ReactNode {
  const { value, onChange, fresh, children, ...labelling } = props;
  return (
    <div className="space-y-2">
      <FlagSetting {...labelling} value={value !== undefined} onChange={(on) => onChange(on ? fresh : undefined)} />
      {value !== undefined && <div className="ml-2 space-y-3 border-l pl-4">{children({ value, onChange })}</div>}
    </div>
  );
}

export function ListSetting<Item>(
  props: Setting<Item[]> & NestedProps<Item> & { addLabel: string; max?: number },
): ReactNode {
  const t = useTranslations("form");
  const { label, help, value: items, onChange, fresh, addLabel, max = Infinity, children } = props;
  return (
    <Labelled group label={label} help={help}>
      <div className="space-y-2">
        {[...items.entries()].map(([index, value]) => (
          <div key={index} className="flex items-start gap-1 rounded-lg border p-2 pr-1">
            <div className="min-w-0 flex-1 space-y-2">
              {children({ value, onChange: (item) => onChange(items.with(index, item)) })}
            </div>
            <IconButton
              icon={Trash2}
              label={t("removeLine", { number: index + 1 })}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
        ))}
        {items.length < max && (
          <Button look="quiet" icon={Plus} onClick={() => onChange([...items, fresh])}>
            {addLabel}
          </Button>
        )}
      </div>
    </Labelled>
  );
}

/** A collapsed section for advanced settings, which are rendered only once it is opened. */
export function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="border-t not-last:mb-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex h-10 list-none items-center gap-1.5 font-medium">
        <ChevronRight className={open ? "rotate-90 text-muted" : "text-muted"} />
        {title}
      </summary>
      {open && <div className="space-y-4 pb-4">{children}</div>}
    </details>
  );
}
