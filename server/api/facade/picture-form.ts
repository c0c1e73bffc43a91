import type { Field } from "../../core/definition/field";
import { keyPrefix } from "../../core/jeeflow/form";

/** jeeflow's generated form has nothing for the other types, such as tables and files. */
const components: Partial<Record<Field["type"], string>> = {
  text: "Input",
  longText: "Textarea",
  number: "InputNumber",
  money: "InputNumber",
  computed: "Input",
  date: "DatePicker",
  dateTime: "DateTimePicker",
  yesNo: "Select",
  choice: "Select",
  person: "Input",
  department: "Input",
};

const yesOrNo = [
  { value: "true", label: "✓" },
  { value: "false", label: "✗" },
];

export function columnsOf(fields: Field[]): object[] {
  return drawable(fields).map((field) => ({
    fieldName: field.key,
    remark: "currency" in field && field.currency ? `${field.label} (${field.currency})` : field.label,
    component: components[field.type],
    ext: {
      // A conditional field is never marked required, since jeeflow's form would demand it even when it does not apply.
      required: Number("required" in field && field.required === true && !field.showWhen),
      options: field.type === "yesNo" ? yesOrNo : field.type === "choice" ? field.options : undefined,
    },
  }));
}

export function marksOf(fields: Field[], editable: string[]): Record<string, number> {
  const markOf = ({ key, type }: Field): number => (editable.includes(key) && type !== "computed" ? 2 : 1);
  return Object.fromEntries(drawable(fields).map((field) => [`PERMISSION_${keyPrefix}${field.key}`, markOf(field)]));
}

function drawable(fields: Field[]): Field[] {
  return fields.filter(({ type }) => type in components);
}
