import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { listenOnLoopback } from "../../examples/loopback";
import { selfSigned } from "../../tests/support/certificate";
import { forwardProxy } from "../../tests/support/forward-proxy";
import { scratchFolder } from "../../tests/support/scratch";
import { scriptedService } from "../../tests/support/service";
import { untrustedServer } from "../../tests/support/untrusted-server";
import { HttpClient } from "./http-client";
import { proxyFor } from "./proxy";

afterEach(() => vi.unstubAllEnvs());

const request = { method: "GET", path: "/x?a=1", headers: {}, maxBytes: 1_000, signal: new AbortController().signal };

async function get(url, { ca, ...rest } = {}) {
  const client = new HttpClient(new URL(url), ca);
  return client.send({ ...request, ...rest }).finally(() => client.close());
}

function useProxy(settings) {
  for (const name of ["http_proxy", "https_proxy", "no_proxy"]) {
    vi.stubEnv(name, "");
    vi.stubEnv(name.toUpperCase(), settings[name.toUpperCase()] ?? "");
  }
}

test("a connection is kept alive between requests", async () => {
  const port = (response) => response.end(`${response.socket.remotePort}`);
  const client = new HttpClient(new URL((await scriptedService({ "/x?a=1": Array(4).fill(port) })).url));
  const ports = new Set();
  for (let n = 0; n < 4; n++) ports.add(`${(await client.send(request)).body}`);
  await client.close();
  expect(ports.size).toBeLessThanOrEqual(2);
});

test("a compressed body is unpacked, up to the cap", async () => {
  const zipped = (text) => (response) => response.setHeader("content-encoding", "gzip").end(gzipSync(text));
  const { url } = await scriptedService({ "/x?a=1": [zipped("small"), zipped("0".repeat(1_001))] });
  expect(`${(await get(url)).body}`).toBe("small");
  expect(await get(url)).toMatchObject({ status: 200, body: undefined });
});

test("a body that is not wanted is not waited for", async () => {
  const { url } = await scriptedService({ "/x?a=1": [(response) => response.flushHeaders()] });
  expect(await new HttpClient(new URL(url)).send({ ...request, maxBytes: undefined })).toMatchObject({ status: 200 });
});

test("a request that is aborted while it connects is never sent", async () => {
  const service = await scriptedService();
  const [abort, onSend] = [new AbortController(), vi.fn()];
  const result = get(service.url, { signal: abort.signal, onSend });
  abort.abort();
  expect(await result).toMatchObject({ problem: "UNREACHABLE" });
  expect([service.received, onSend.mock.calls]).toEqual([[], []]);
});

test("a private authority is trusted only by the client that is given it", async () => {
  const certificate = selfSigned(scratchFolder());
  const url = await untrustedServer(certificate);
  expect(await get(url, { ca: certificate.cert })).toMatchObject({ status: 200 });
  expect(await get(url)).toMatchObject({ problem: "TLS_FAILED" });
});

describe("a proxy", () => {
  test("forwards plain HTTP and tunnels HTTPS, with its own password", async () => {
    const proxy = await forwardProxy("me:p@ss");
    const address = proxy.url.replace("//", "//me:p%40ss@");
    useProxy({ HTTP_PROXY: address, HTTPS_PROXY: address });
    const certificate = selfSigned(scratchFolder());
    const [plain, secure] = [await scriptedService(), await untrustedServer(certificate)];

    expect(`${(await get(plain.url)).body}`).toBe('{"id":"/x?a=1"}');
    expect(await get(secure, { ca: certificate.cert })).toMatchObject({ status: 200 });
    expect(proxy.seen).toEqual([`GET ${plain.url}/x?a=1`, `CONNECT ${new URL(secure).host}`]);
    expect(await get(secure)).toMatchObject({ problem: "TLS_FAILED" });
  });

  test("is passed by for a host in NO_PROXY", async () => {
    const proxy = await forwardProxy();
    useProxy({ HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" });
    expect(await get((await scriptedService()).url)).toMatchObject({ status: 200 });
    expect(proxy.seen).toEqual([]);
  });

  test("is named as the cause when it refuses, is away, or is mistyped", async () => {
    const [plain, secure, proxy] = [await scriptedService(), await untrustedServer(), await forwardProxy("me:pass")];
    const closed = await listenOnLoopback(() => {});
    await closed.close();
    for (const [address, failure] of [
      [proxy.url, { problem: "PROXY_REFUSED", code: "HTTP 407" }],
      [closed.url, { problem: "PROXY_UNREACHABLE", code: "ECONNREFUSED" }],
      ["http://[", { problem: "PROXY_UNREACHABLE", code: "ERR_INVALID_URL" }],
    ]) {
      useProxy({ HTTP_PROXY: address, HTTPS_PROXY: address });
      expect([await get(plain.url), await get(secure)]).toEqual([failure, failure]);
    }
    expect(plain.received).toEqual([]);
  });

  test.each([
    ["*", "https://erp.example", false],
    ["other.example, ERP.example", "https://erp.example", false],
    [".example", "https://erp.example", false],
    ["*.example", "https://a.erp.example", false],
    ["rp.example", "https://erp.example", true],
    ["erp.example:443", "https://erp.example", false],
    ["erp.example:8443", "https://erp.example", true],
    ["10.0.0.0/8", "https://10.1.2.3", false],
    ["10.0.0.0/8,bad/99", "https://192.0.2.1", true],
    ["2.3", "https://10.1.2.3", true],
    ["::1", "https://[::1]:8443", false],
    ["", "http://erp.example", false],
  ])("with NO_PROXY=%s, is used for %s: %s", (NO_PROXY, url, isUsed) => {
    const proxy = proxyFor(new URL(url), { HTTPS_PROXY: "proxy.example:3128", NO_PROXY });
    expect(proxy).toBe(isUsed ? "http://proxy.example:3128" : undefined);
  });
});
