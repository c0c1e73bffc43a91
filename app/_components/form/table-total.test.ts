import { expect, test } from "vitest";
import { totalOf } from "./table-total";

const money = (key, currency = "USD") => ({ key, label: key, type: "money", currency });
const written = (total, currency = "USD") =>
  new Intl.NumberFormat("en", { style: "currency", currency }).format(total.amount);

test("adds the last money column exactly, passing over blanks", () => {
  const rows = [{ price: "1.00", amount: "9007199254740990.10" }, { price: "1.00" }, { amount: "-0.05" }];
  expect(written(totalOf([money("price"), money("amount")], rows))).toBe("$9,007,199,254,740,990.05");
});

test("adds a currency that has no minor unit", () => {
  expect(written(totalOf([money("fare", "JPY")], [{ fare: "210" }, { fare: "180" }]), "JPY")).toBe("¥390");
});

test("adds amounts that were stored with different digits", () => {
  expect(totalOf([money("fare", "IDR")], [{ fare: "1000" }, { fare: "0.50" }]).amount).toBe("1000.5");
});

test("a table with no money has no total", () => {
  expect(totalOf([{ key: "count", label: "Count", type: "number" }], [{ count: 2 }])).toBeUndefined();
});
