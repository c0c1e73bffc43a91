import { Combobox } from "@base-ui/react/combobox";
import { Check, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, use, useState } from "react";
import { ControlAttributesContext, useRequiredCheck } from "./controls";

export interface PickerValueProps {
  value: string[];
  onChange: (value: string[]) => void;
  /** Holds one at most: a new pick replaces the old. */
  single?: boolean;
  required?: boolean;
}

interface PickerProps extends PickerValueProps {
  choices: string[];
  labelOf?: (choice: string) => string;
  /** When given, the picker does not filter: its parent must narrow `choices` to the text typed. */
  onSearch?: (text: string) => void;
  /** Said in place of "No matches", while the choices load or cannot be had. */
  status?: string;
  placeholder?: string;
  onFocus?: () => void;
  /** Closes the list after any pick. Otherwise it closes only after one that was searched for. */
  closesOnPick?: boolean;
  /** Said below the choices. */
  footer?: string;
}

export function Picker({ value, onChange, single, choices, labelOf = String, ...rest }: PickerProps): ReactNode {
  const t = useTranslations("common");
  const attributes = use(ControlAttributesContext);
  const [open, setOpen] = useState(false);
  const requiredCheck = useRequiredCheck(!!rest.required && value.length === 0);
  return (
    <Combobox.Root
      multiple
      autoHighlight
      items={choices}
      value={value}
      open={open}
      onOpenChange={setOpen}
      onValueChange={(picked, details) => {
        if (rest.closesOnPick && details.reason === "item-press") setOpen(false);
        if (details.reason !== "escape-key") return onChange(single ? picked.slice(-1) : picked);
        // The library would clear everything chosen. Escape goes on to the dialog around the picker instead.
        details.cancel();
        details.allowPropagation();
      }}
      itemToStringLabel={labelOf}
      filter={rest.onSearch ? null : undefined}
      onInputValueChange={rest.onSearch}
    >
      <Combobox.InputGroup className="control flex items-center px-1 py-0.5 has-aria-invalid:border-bad">
        <Combobox.Chips className="flex w-full flex-wrap items-center gap-1">
          {value.map((choice) => (
            <Combobox.Chip key={choice} className="flex items-center rounded bg-tint pl-1.5 text-sm focus:outline-2">
              {labelOf(choice)}
              <Combobox.ChipRemove aria-label={t("removeItem", { item: labelOf(choice) })} className="p-1.5 text-muted">
                <X className="size-3" />
              </Combobox.ChipRemove>
            </Combobox.Chip>
          ))}
          <Combobox.Input
            {...attributes}
            ref={requiredCheck}
            onFocus={rest.onFocus}
            placeholder={value.length === 0 ? (rest.placeholder ?? t("typeToSearch")) : undefined}
            className="h-6 w-16 flex-1 px-1.5 outline-none"
          />
        </Combobox.Chips>
      </Combobox.InputGroup>
      <Combobox.Portal>
        <Combobox.Positioner sideOffset={4}>
          <Combobox.Popup className="popup max-h-[min(var(--available-height),16rem)] w-(--anchor-width) min-w-48">
            <Combobox.Empty className="px-2 text-muted not-empty:py-1.5">
              {rest.status ?? t("noMatches")}
            </Combobox.Empty>
            <Combobox.List>
              {(choice: string) => (
                <Combobox.Item key={choice} value={choice} className="popup-item">
                  {labelOf(choice)}
                  {rest.onSearch && labelOf(choice) !== choice && <span className="text-xs text-muted">{choice}</span>}
                  <Combobox.ItemIndicator render={<Check className="ml-auto text-accent" />} />
                </Combobox.Item>
              )}
            </Combobox.List>
            {rest.footer && <p className="px-2 py-1.5 text-xs text-muted">{rest.footer}</p>}
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
