/** The address of a flow's start form: blank, with a draft, or filled in from a request. */
export function startPath(flow: string, source?: { draft: string } | { from: string }): string {
  return `/new/${encodeURIComponent(flow)}${source ? `?${new URLSearchParams(source)}` : ""}`;
}
