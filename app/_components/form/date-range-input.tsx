import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Json, Values } from "@/server/core/definition/primitives";
import { Input, Tick } from "../controls";

interface Props {
  halfDays?: boolean;
  value: Json | undefined;
  onChange: (value: Json) => void;
}

export function DateRangeInput({ halfDays, value, onChange }: Props): ReactNode {
  const t = useTranslations("form");
  const range = (value ?? {}) as Values;
  return (
    <div className="grid grid-cols-2 gap-2">
      {(["from", "to"] as const).map((end) => (
        <div key={end}>
          <Input
            type="date"
            aria-label={t(end)}
            value={String(range[end] ?? "")}
            onChange={(date) => onChange({ ...range, [end]: date })}
          />
          {halfDays && (
            <Tick
              className="text-xs"
              checked={range[`${end}Half`] === true}
              onChange={(on) => onChange({ ...range, [`${end}Half`]: on })}
            >
              {t(`${end}Half`)}
            </Tick>
          )}
        </div>
      ))}
    </div>
  );
}
