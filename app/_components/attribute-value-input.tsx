import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Attribute } from "@/server/core/definition/attribute";
import { Input, Select } from "./controls";
import { DepartmentPicker, PeoplePicker } from "./directory-pickers";
import { listed } from "./draft";

interface Props {
  attribute?: Attribute;
  value: string;
  onChange: (value: string) => void;
}

/** Whether people can be looked for by one value of this attribute. */
export function isMatchable({ type }: Attribute): boolean {
  return type !== "dateRange" && type !== "dateTime" && type !== "longText";
}

/** One value of an attribute to look for, as text. A yes or no is "true" or "false". */
export function AttributeValueInput({ attribute, value, onChange }: Props): ReactNode {
  const t = useTranslations("form");
  const blank = { value: "", label: t("choose") };
  switch (attribute?.type) {
    case "choice":
    case "multiChoice":
      return <Select value={value} options={[blank, ...attribute.options]} onChange={onChange} />;
    case "yesNo": {
      const answers = [true, false].map((answer) => ({ value: `${answer}`, label: t(answer ? "yes" : "no") }));
      return <Select value={value} options={[blank, ...answers]} onChange={onChange} />;
    }
    case "person":
    case "department": {
      const Pick = attribute.type === "person" ? PeoplePicker : DepartmentPicker;
      return <Pick single value={listed(value)} onChange={([name = ""]) => onChange(name)} />;
    }
    default:
      return (
        <Input type={attribute?.type === "date" ? "date" : "text"} maxLength={500} value={value} onChange={onChange} />
      );
  }
}
