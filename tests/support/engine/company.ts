import type { Department, Person } from "../../../server/core/engine";

function person(username: string, facts: Partial<Person> = {}): Person {
  const blank = { departments: [], roles: [], posts: [], standIns: [] };
  return { username, name: username, active: true, access: "member", ...blank, ...facts };
}

/** ann and bob report to lee, lee to max, and max to zoe. fay and gus keep the books, and root administers. */
export function people(): Person[] {
  const finance = (serves: string[]): Partial<Person> => ({ roles: [{ name: "finance", serves }], manager: "max" });
  return [
    person("ann", { manager: "lee", departments: ["Web"] }),
    person("bob", { manager: "lee", departments: ["Web"] }),
    person("lee", { manager: "max", departments: ["Web"] }),
    person("max", { manager: "zoe", departments: ["Product"] }),
    person("zoe", { departments: ["Company"] }),
    person("fay", { ...finance(["Product"]), departments: ["Company"] }),
    person("gus", { ...finance(["Sales"]), departments: ["Company"] }),
    person("cy", { departments: ["Sales"], posts: [{ name: "buyer", serves: [] }] }),
    person("dee"),
    person("eve"),
    person("root", { access: "administrator" }),
    ...Array.from({ length: 50 }, (_, place) => person(`spare${place}`)),
  ];
}

export const departments: Department[] = [
  { name: "Company", heads: ["zoe"], supervisors: [] },
  { name: "Product", parent: "Company", heads: ["max"], supervisors: ["zoe"] },
  { name: "Web", parent: "Product", heads: ["lee"], supervisors: ["max"] },
  { name: "Sales", parent: "Company", heads: ["cy"], supervisors: ["zoe"] },
];
