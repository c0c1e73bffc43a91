import type { ReactNode } from "react";
import type { Field } from "@/server/core/definition/field";
import type { Json } from "@/server/core/definition/primitives";
import { FileLink } from "./file-link";
import { LinkedRequest } from "./linked-request";
import { filesOf, type ValueText } from "./value-text";

interface Props {
  field: Field;
  value: Json | undefined;
  textOf: ValueText;
}

/** A value to read: files as links that download them, and anything else as text. */
export function ShownValue({ field, value, textOf }: Props): ReactNode {
  if (field.type === "request" && typeof value === "string") return <LinkedRequest id={value} />;
  const files = field.type === "attachments" ? filesOf(value) : [];
  return files.length > 0 ? files.map((file) => <FileLink key={file.id} file={file} />) : textOf(field, value);
}
