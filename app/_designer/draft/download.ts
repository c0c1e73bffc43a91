import type { Flow } from "@/server/core/definition/flow";

export function download(flow: Flow): void {
  const file = new Blob([`${JSON.stringify(flow, null, 2)}\n`], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `${flow.name}.json`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
