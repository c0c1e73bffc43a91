import { Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { Button, IconButton } from "./button";
import { Input } from "./controls";

export type Pair = [string, string];

type Side = Pick<ComponentProps<"input">, "type" | "autoComplete" | "list" | "required"> & { label: string };

interface Props {
  sides: [Side, Side];
  addLabel: string;
  value: Pair[];
  onChange: (pairs: Pair[]) => void;
}

/** A list of two-part lines, such as names with values, or hours from and to. */
export function PairsInput({ sides, addLabel, value, onChange }: Props): ReactNode {
  const t = useTranslations("form");
  return (
    <div className="space-y-2">
      {[...value.entries()].map(([line, pair]) => (
        <div key={line} className="flex gap-2">
          {sides.map(({ label, ...input }, side) => (
            <Input
              key={label}
              required
              aria-label={label}
              placeholder={label}
              value={pair[side]}
              onChange={(text) => onChange(value.with(line, pair.with(side, text) as Pair))}
              {...input}
            />
          ))}
          <IconButton
            icon={Trash2}
            label={t("removeLine", { number: line + 1 })}
            onClick={() => onChange(value.toSpliced(line, 1))}
          />
        </div>
      ))}
      <Button icon={Plus} onClick={() => onChange([...value, ["", ""]])}>
        {addLabel}
      </Button>
    </div>
  );
}
