import { useFormatter } from "next-intl";

/** Each is used from the point where its number reads better than the smaller unit's. */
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
