import { expect, test } from "vitest";
import { formats } from "./formats";

test("a line break in a CSV cell begins no new row, where a formula could run", async () => {
  async function* pages() {
    yield [["Taxi\n=1+1", "a\rb", "x;y", undefined, "＝1", "-1.50"]];
    yield [];
  }
  const parts = [];

  for await (const part of formats.csv.write([{ title: "Why" }], pages())) parts.push(part);

  expect(parts).toEqual(["\ufeffWhy\r\n", '"Taxi\n=1+1","a\rb","x;y",,\'＝1,-1.50\r\n']);
});
