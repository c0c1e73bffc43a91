import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Encoding, encodings } from "@/server/core/text-file";
import { Labelled, Select } from "./controls";

interface EncodingSelectProps {
  value: Encoding | undefined;
  onChange: (encoding: Encoding) => void;
}

export function EncodingSelect({ value = "utf-8", onChange }: EncodingSelectProps): ReactNode {
  const t = useTranslations("encoding");
  const options = encodings.map((value) => ({ value, label: t(`names.${value}`) }));
  return (
    <Labelled label={t("label")} help={t("help")} className="max-w-sm">
      <Select value={value} options={options} onChange={onChange} />
    </Labelled>
  );
}
