import { BlockList, isIP } from "node:net";

type Environment = Record<string, string | undefined>;

/**
 * The proxy through which `url` is reached, by the variables that curl reads. `HTTPS_PROXY` serves `https` addresses,
 * `HTTP_PROXY` serves `http` ones, and `NO_PROXY` lists the exceptions. A lower-case name wins over an upper-case one.
 */
export function proxyFor(url: URL, env: Environment = process.env): string | undefined {
  const setting = (name: string): string => (env[name] || env[name.toUpperCase()] || "").trim();
  const proxy = setting(url.protocol === "https:" ? "https_proxy" : "http_proxy");
  const exceptions = setting("no_proxy")
    .toLowerCase()
    .split(/[\s,]+/);
  if (!proxy || exceptions.some((entry) => covers(entry, url))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

/** An entry is `*`, a range such as `10.0.0.0/8`, or a host with an optional port. A domain covers its subdomains. */
function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const host = unbracketed(url.hostname);
  if (entry.includes("/")) return isInRange(host, entry);

  const [, name = entry, port] = (isIP(entry) ? null : entry.match(/^(.+):(\d+)$/)) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const domain = unbracketed(name).replace(/^\*?\./, "");
  return domain !== "" && (host === domain || (!isIP(host) && host.endsWith(`.${domain}`)));
}

function isInRange(host: string, range: string): boolean {
  const [network = "", bits = ""] = range.split("/");
  const version = isIP(network);
  if (!version || isIP(host) !== version || !/^\d+$/.test(bits) || Number(bits) > (version === 4 ? 32 : 128)) {
    return false;
  }
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}

function unbracketed(host: string): string {
  return host.replace(/^\[|\]$/g, "");
}
