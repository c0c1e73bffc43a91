import type { ReactNode } from "react";

export function Avatar({ name }: { name: string }): ReactNode {
  const letters = [...name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <span
      aria-hidden
      className="grid size-6 shrink-0 place-items-center rounded-full text-[11px] font-semibold text-ink uppercase"
      style={{ background: `oklch(0.7 0.12 ${hue} / 0.28)` }}
    >
      {letters[0]}
    </span>
  );
}
