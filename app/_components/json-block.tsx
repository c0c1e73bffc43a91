import type { ReactNode } from "react";

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <figure className="min-w-0">
      <figcaption className="mb-1 text-xs font-medium text-muted">{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it. */}
      <pre tabIndex={0} className="max-h-64 overflow-auto rounded-md bg-tint p-2 text-xs whitespace-pre-wrap">
        {JSON.stringify(value, null, 2)}
      </pre>
    </figure>
  );
}
