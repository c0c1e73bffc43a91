import { once } from "node:events";
import { expect, test } from "vitest";
import { freePort } from "../../machine/free-port";
import { listen } from "./http-server";

test("it answers 503 until it opens, and a drain lets a request under way finish", async () => {
  const PORT = await freePort();
  const url = `http://127.0.0.1:${PORT}`;
  const http = await listen({ HOST: "127.0.0.1", PORT });
  expect((await fetch(url)).status).toBe(503);
  expect((await fetch(`${url}/api/live`)).status).toBe(200);

  http.open(() => {});
  const reply = fetch(url);
  const [, response] = await once(http.server, "request");
  const drained = http.drain();
  await expect(fetch(url)).rejects.toThrow();
  response.end("finished");

  expect(await (await reply).text()).toBe("finished");
  expect((await reply).headers.get("connection")).toBe("close");
  await drained;
});
