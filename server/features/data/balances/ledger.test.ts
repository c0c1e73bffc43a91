import { expect, test } from "vitest";
import { Exact } from "../../../core/definition/decimal";
import { availableBy, Ledger } from "./ledger";

/** Ann's account, with 2026 and 2027 carried over up to 5 days. */
function account(grants, overdraft = false) {
  const ledger = new Ledger({ overdraft, carryCaps: { 2026: "5", 2027: "5" } });
  const movement = ([period, column, amount]) => ({ account: "ann", period, change: { [column]: new Exact(amount) } });
  const post = (...changes) => ledger.post(changes.map(movement))?.left.toFixed() ?? "accepted";
  post(...Object.entries(grants).map(([period, amount]) => [period, "granted", amount]));
  const available = () => ["2026", "2027", "2028"].map((period) => Number(availableBy(ledger.totals("ann", period))));
  return { ledger, post, available };
}

test("an account carries what it has left up to the cap, through every period that has been carried over", () => {
  expect(account({ 2026: 8 }).available()).toEqual([3, 0, 5]);
  expect(account({ 2026: 2, 2027: 1 }).available()).toEqual([0, 0, 3]);
});

test("a late draw takes what lapsed first, then what was carried, and a release carries it again", () => {
  const { post, available } = account({ 2026: 8, 2027: 20 });
  post(["2026", "reserved", 3]);
  expect(available()).toEqual([0, 20, 5]);
  post(["2026", "reserved", 2]);
  expect(available()).toEqual([0, 18, 5]);
  post(["2026", "reserved", -5]);
  expect(available()).toEqual([3, 20, 5]);
});

test("a late draw cannot take carried days that have been used", () => {
  const { post } = account({ 2026: 6 });
  expect(post(["2028", "spent", 4])).toBe("accepted");
  expect(post(["2026", "reserved", 2.5])).toBe("2");
});

test("an edit can move days from one period to the one that they were carried from", () => {
  const { post } = account({ 2026: 3 });
  post(["2027", "reserved", 3]);
  expect(post(["2026", "reserved", 3], ["2027", "reserved", -3])).toBe("accepted");
});

test("an overdraft has its limit, and an account past a lowered limit may still rise", () => {
  const { ledger, post } = account({}, "2");
  expect(post(["2028", "reserved", 2])).toBe("accepted");
  ledger.terms.overdraft = false;
  expect(post(["2028", "reserved", -1])).toBe("accepted");
  expect(post(["2028", "reserved", -1], ["2028", "spent", 1.5])).toBe("0");
});
