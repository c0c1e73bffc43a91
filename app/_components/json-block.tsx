import type { ReactNode } from "react";

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <figure className="min-w-0">
      <figcaption className="mb-1 text-xs font-medium text-muted">{label}</figcaption>
      <pre className="max-h-64 overflow-auto rounded-md bg-tint p-2 text-xs whitespace-pre-wrap">
        {JSON.stringify(value, null, 2)}
      </pre>
    </figure>
  );
}
