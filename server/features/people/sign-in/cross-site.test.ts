import { expect, test } from "vitest";
import { isCrossSite } from "./cross-site";

test.each([
  [{ host: "localhost:3000", origin: "http://localhost:3000" }, false],
  [{ host: "127.0.0.1:3000", origin: "http://127.0.0.1:3000" }, false],
  [{ host: "127.0.0.1:3000", origin: "https://assent.example.com" }, false],
  [{ host: "localhost:3000" }, false],
  [{ "sec-fetch-site": "same-origin" }, false],
  [{ "sec-fetch-site": "none" }, false],
  [{ host: "localhost:3000", origin: "http://localhost:4000" }, true],
  [{ host: "localhost:3000", origin: "http://assent.example.com" }, true],
  [{ host: "localhost:3000", origin: "null" }, true],
  [{ "sec-fetch-site": "same-site" }, true],
  [{ "sec-fetch-site": "cross-site" }, true],
])("%j is cross-site: %s", (headers, expected) => {
  expect(isCrossSite(headers, "https://assent.example.com/")).toBe(expected);
});
