import { expect, test } from "vitest";
import { filledPath, shownPath } from "./address";
import { ExpressionError } from "./expression";

const at = (id) => filledPath("/orders/{id}", { params: { id } });

test.each([
  [7, "7"],
  ["PO/2027/1", "PO%2F2027%2F1"],
  ["a b?c#d&e", "a%20b%3Fc%23d%26e"],
  ["100%", "100%25"],
  ["{id}$&", "%7Bid%7D%24%26"],
  ["v1.2", "v1.2"],
  ["单", "%E5%8D%95"],
])("the parameter %j is sent as %s", (id, text) => {
  expect(at(id)).toBe(`/orders/${text}`);
});

test.each(
  [null, "", " ", ".", "..", "../x", "%2e", "%2e%2e", "/", "/x", "x/", "x/./y", ";", "a\\b", "a\nb", [1], {}].map(
    (id) => [id],
  ),
)("the parameter %j is refused", (id) => {
  expect(() => at(id)).toThrow(ExpressionError);
});

test("a query is encoded, leaves out blanks, repeats a list, and may hold what a path may not", () => {
  const query = { "a&b": "https://x/../?y=1", none: null, id: [1, 2], all: false };
  expect(filledPath("/find?v=2", { query })).toBe(
    "/find?v=2&a%26b=https%3A%2F%2Fx%2F..%2F%3Fy%3D1&id=1&id=2&all=false",
  );
});

test("a path with no values, as release 0.1.0 published it, is sent as it is", () => {
  expect(filledPath("/orders/{id}", { input: { id: 7 } })).toBe("/orders/{id}");
});

test("a hidden value is shown by its name", () => {
  const sent = { params: { id: undefined }, query: { a: 1, b: undefined } };
  expect(shownPath("/orders/{id}", sent)).toBe("/orders/{id}?a=1&b={b}");
});
