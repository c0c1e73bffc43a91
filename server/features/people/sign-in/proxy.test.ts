import { expect, test } from "vitest";
import { callerAddress, isHttps } from "./proxy";

const [https, http] = ["https://assent.example", "http://assent.example:3000"];
const from = (remoteAddress, headers) => ({ socket: { remoteAddress }, headers });

test.each([
  ["a TLS proxy on another machine", https, "10.0.0.5", undefined, true, "192.0.2.1"],
  ["a TLS proxy on this machine, with no setting", undefined, "::ffff:127.0.0.1", "https", true, "192.0.2.1"],
  ["a plain proxy on this machine", http, "::1", "http", false, "192.0.2.1"],
  ["a caller who poses as a proxy", undefined, "10.0.0.5", "https", false, "10.0.0.5"],
  ["the same, when the public address is Assent's own", http, "10.0.0.5", "https", false, "10.0.0.5"],
])("judges %s", (_, publicUrl, peer, proto, secure, address) => {
  const request = from(peer, { "x-forwarded-proto": proto, "x-forwarded-for": "192.0.2.9, 192.0.2.1" });

  expect([isHttps(request, publicUrl), callerAddress(request, publicUrl)]).toEqual([secure, address]);
});

test.each([
  ["192.0.2.1:50123", "192.0.2.1"],
  ["[2001:db8::1]:50123", "2001:db8::1"],
  ["2001:db8::1", "2001:db8::1"],
  ["", "10.0.0.5"],
])("reads the forwarded address %j as %s", (forwarded, address) => {
  expect(callerAddress(from("10.0.0.5", { "x-forwarded-for": forwarded }), https)).toBe(address);
});
