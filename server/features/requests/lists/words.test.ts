import { expect, test } from "vitest";
import { numberOf } from "../../../core/request-number";
import { queryFor, wordsIn } from "./words";

test.each([
  ["Café RÉSUMÉ", "cafe resume"],
  ["ＩＮＶ２０２７-a", "inv 2027 a"],
  ["$1,200.50", "1200 50"],
  ["去北京出差3天", "去北 北京 京出 出差 差 3 天"],
  ["𠮷野iPad", "𠮷野 野 ipad"],
  ["휴가", "휴가 가"],
  ["'a' & !b:*\\", "a b"],
])("the words of %s", (text, words) => {
  expect(wordsIn(text).join(" ")).toBe(words);
});

test.each([
  ["Lap top", "lap:* & top:*"],
  ["42 13800", "42 & 13800:*"],
  ["1,200.00 9.50 3.05", "1200 & 9 & (5 | 50 | 500 | 5000) & 3 & (05 | 050 | 0500)"],
  ["899.4", "899 & (4 | 40 | 400 | 4000)"],
  ["PUR-42", "#pur-42 | pur & 42"],
  ["京", "京:*"],
  ["北京", "北京"],
  ["北京出差", "北京 & 京出 & 出差"],
  ["'(!)", ""],
])("the query for %s", (text, query) => {
  expect(queryFor(text)).toBe(query);
});

test.each([
  ["purchase", "PUR-42"],
  ["place-order", "PO-42"],
  ["请假", "请假-42"],
  ["***", "R-42"],
])("a request of %s is %s", (flow, number) => {
  expect(numberOf({ name: flow }, { number: "42", state: {} })).toBe(number);
});
