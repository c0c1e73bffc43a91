import type { IncomingHttpHeaders } from "node:http";

/**
 * Whether a browser sent this request on behalf of another origin. It compares with the address
 * that the request came to, so it holds at 127.0.0.1, localhost or any other name with no set-up.
 */
export function isCrossSite(headers: IncomingHttpHeaders, publicUrl?: string): boolean {
  const site = headers["sec-fetch-site"];
  if (site) return site !== "same-origin" && site !== "none";

  // Browsers leave that header out on plain HTTP, but name the origin of every POST.
  if (!headers.origin) return false;
  if (!URL.canParse(headers.origin)) return true;
  const { host, origin } = new URL(headers.origin);
  return host !== headers.host && origin !== (publicUrl && new URL(publicUrl).origin);
}
