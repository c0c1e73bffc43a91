import type { ReactNode } from "react";
import { Input, Select } from "@/app/_components/controls";
import { type PeriodKind, shiftPeriod } from "@/server/core/definition/period";

interface Props {
  per: PeriodKind | null;
  /** The period that the choices lie around. */
  around: string;
  value: string;
  onChange: (period: string) => void;
}

const reach = { year: 3, quarter: 6, month: 12 };

/** A year, quarter or month near the present one or, for a balance that has no such periods, any name. */
export function PeriodInput({ per, around, ...binding }: Props): ReactNode {
  if (!per) return <Input {...binding} />;
  const near = Array.from({ length: 2 * reach[per] + 1 }, (_, place) => shiftPeriod(around, per, place - reach[per]));
  const options = [...new Set([...near, binding.value])].sort().map((value) => ({ value, label: value }));
  return <Select {...binding} options={options} />;
}
