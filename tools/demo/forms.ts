import type { DateTime } from "luxon";
import type { Values } from "../../server/core/definition/primitives";
import type { Dice } from "./dice";

type FillIn = (dice: Dice, today: DateTime<true>) => Values;

const leave: FillIn = (dice, today) => {
  const sick = dice.percent(20);
  const first = today.plus({ days: sick ? 0 : dice.between(7, 40) });
  const last = first.plus({ days: sick ? dice.between(0, 2) : dice.pick([0, 1, 2, 4, 4, 8, 11]) });
  const notes = ["Family visit", "A wedding abroad", "Moving house", "School holidays", "Walking in the mountains"];
  return {
    kind: sick ? "sick" : "annual",
    firstDay: first.toISODate(),
    lastDay: last.toISODate(),
    note: sick ? null : dice.pick(notes),
  };
};

const expenses: FillIn = (dice, today) => {
  const mostCents = { travel: 90_000, lodging: 60_000, meals: 14_000, other: 8_000 };
  return {
    purpose: dice.pick(["Customer visit in Lyon", "Trade fair", "Team offsite", "Training course", "Recruiting day"]),
    lines: Object.entries(mostCents)
      .slice(0, dice.between(1, 4))
      .map(([kind, most]) => ({
        date: today.minus({ days: dice.between(2, 6) }).toISODate(),
        kind,
        amount: (dice.between(1_500, most) / 100).toFixed(2),
      })),
  };
};

const contract: FillIn = (dice, today) => ({
  counterparty: dice.pick(["Larch Logistics", "Bluefin Analytics", "Harbour Print", "Quill Payroll", "Tern Hosting"]),
  value: dice.between(8, 120) * 1_000,
  startsOn: today.plus({ months: 2 }).startOf("month").toISODate(),
  ...(dice.percent(40) && { sharesData: true, data: "Customers' names and delivery addresses" }),
});

const purchase: FillIn = (dice, today) => ({
  ...dice.pick([
    { item: "Laptop", amount: "1849.00" },
    { item: "Two standing desks", amount: "1160.00" },
    { item: "Design software, 5 seats", amount: "3300.00" },
    { item: "Meeting room screens", amount: "7420.00" },
    { item: "Build servers", amount: "18900.00" },
  ]),
  neededBy: today.plus({ days: dice.between(14, 45) }).toISODate(),
  bankAccount: `SAMPLE-${dice.between(100_000, 999_999)}`,
});

const access: FillIn = (dice, today) => ({
  ...dice.pick<Values>([
    { system: "crm", level: "read", reason: "Preparing the quarterly review" },
    { system: "crm", level: "write", reason: "Taking over a colleague's accounts" },
    { system: "code", level: "write", reason: "Joining the billing project" },
    { system: "code", level: "admin", reason: "Setting up the new build" },
    { system: "production", level: "read", reason: "Joining the on-call rota" },
  ]),
  until: today.plus({ days: dice.between(14, 90) }).toISODate(),
});

export const forms = { leave, expenses, contract, purchase, access };
