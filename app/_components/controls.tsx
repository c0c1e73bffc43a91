import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

type ControlAttributes = Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid" | "aria-required">;

/** Ties a control to the label, help and problem around it. */
export const ControlAttributesContext = createContext<ControlAttributes>({});

export interface LabelProps {
  label: string;
  help?: ReactNode;
  problem?: string;
  required?: boolean;
  /** For a control whose label stands elsewhere, such as in a table's head. */
  hideLabel?: boolean;
  /** For several controls that answer one question, each with a label of its own. */
  group?: boolean;
  className?: string;
  children: ReactNode;
}

export function Labelled({ label, help, problem, required, hideLabel, group, ...rest }: LabelProps): ReactNode {
  const id = useId();
  const note = problem ?? help;
  const attributes = {
    id: group ? undefined : id,
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": problem ? true : undefined,
    "aria-required": required,
  };
  const [Frame, Caption] = group ? (["fieldset", "legend"] as const) : (["div", "label"] as const);
  return (
    <Frame className={clsx("min-w-0", rest.className)}>
      <Caption
        htmlFor={attributes.id}
        className={clsx("mb-1 block font-medium", hideLabel && "sr-only", required && "required-mark")}
      >
        {label}
      </Caption>
      <ControlAttributesContext value={attributes}>{rest.children}</ControlAttributesContext>
      {note && (
        <p id={`${id}-note`} className={clsx("mt-1 text-xs", problem ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </Frame>
  );
}

/**
 * A ref that keeps a control's form from being sent while a value `isMissing`. The `required` attribute alone accepts
 * spaces, and complains in the browser's language instead of the reader's.
 */
export function useRequiredCheck(isMissing: boolean): (control: HTMLInputElement | HTMLTextAreaElement | null) => void {
  const t = useTranslations("common");
  return (control) => control?.setCustomValidity(isMissing ? t("required") : "");
}

function lacksText({ required, value }: Pick<ComponentProps<"input">, "required" | "value">): boolean {
  return !!required && value !== undefined && String(value).trim() === "";
}

type Controlled<Tag extends "input" | "textarea" | "select"> = Omit<ComponentProps<Tag>, "onChange"> & {
  onChange: (value: string) => void;
};

export function Input({ onChange, className, ...rest }: Controlled<"input">): ReactNode {
  return (
    <input
      {...use(ControlAttributesContext)}
      ref={useRequiredCheck(rest.type !== "password" && lacksText(rest))}
      className={clsx("control", className)}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function TextArea({ onChange, className, ...rest }: Controlled<"textarea">): ReactNode {
  return (
    <textarea
      {...use(ControlAttributesContext)}
      ref={useRequiredCheck(lacksText(rest))}
      rows={3}
      className={clsx("control block py-1.5", className)}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

type SelectProps<Value extends string> = Omit<ComponentProps<"select">, "onChange" | "value"> & {
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
};

export function Select<Value extends string>({ options, onChange, className, ...rest }: SelectProps<Value>): ReactNode {
  return (
    <select
      {...use(ControlAttributesContext)}
      className={clsx("control", className)}
      onChange={(event) => onChange(event.target.value as Value)}
      {...rest}
    >
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface TickProps extends Omit<ComponentProps<"input">, "onChange" | "type"> {
  type?: "checkbox" | "radio";
  onChange: (checked: boolean, click: MouseEvent) => void;
}

export function Tick({ type = "checkbox", onChange, className, children, ...rest }: TickProps): ReactNode {
  return (
    <label className={clsx("flex min-h-8 items-center gap-2", className)}>
      <input
        {...use(ControlAttributesContext)}
        type={type}
        className="size-4 shrink-0 accent-accent"
        onChange={(event) => onChange(event.target.checked, event.nativeEvent as MouseEvent)}
        {...rest}
      />
      {children}
    </label>
  );
}

/** The list with `item` put in or taken out. */
export function toggled<Item>(list: readonly Item[], item: Item, present: boolean): Item[] {
  const others = list.filter((other) => other !== item);
  return present ? [...others, item] : others;
}
