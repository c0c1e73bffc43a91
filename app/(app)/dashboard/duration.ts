import { useFormatter } from "next-intl";

/** The units for showing a duration. Each is used from `from` seconds on, so 47 hours is in hours and 48 in days. */
const units = [
  { unit: "day", seconds: 86_400, from: 2 * 86_400 },
  { unit: "hour", seconds: 3_600, from: 3_600 },
  { unit: "minute", seconds: 60, from: 60 },
];

export function useDuration(): (seconds: number | null) => string {
  const format = useFormatter();
  return (length) => {
    if (length === null) return "–";
    const { unit = "second", seconds = 1 } = units.find(({ from }) => length >= from) ?? {};
    return format.number(length / seconds, { style: "unit", unit, maximumFractionDigits: 1 });
  };
}
