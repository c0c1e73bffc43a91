import { describe, expect, test } from "vitest";
import { by, flow } from "../../../../tests/support/engine/flows";
import { graphOf, monday, reasonOf, scenario } from "../../../../tests/support/engine/scenario";
import { fieldRights, involves, readableBy } from "..";

const standIn = (deputy, rest = {}) => ({ standIns: [{ deputy, flows: [], ...rest }] });
const step = (people, settings) => scenario(flow({ a: by(people, settings), b: by("zoe") })).start();
const readers = ({ state }) => ["bob", "cy", "dee", "eve", "lee"].filter((person) => involves(state, person)).join(" ");
const reads = ({ graph, state }, username, key) => readableBy(graph, state, { username, standing: "none" })(key);

describe("someone who only shared a task loses the request when the sharing ends", () => {
  test("a stand-in whose rule is removed, also while the request is suspended", () => {
    const request = step("bob").change("bob", standIn("cy"));
    expect(readers(request)).toBe("bob cy");
    expect(readers(request.change("bob", { standIns: [] }))).toBe("bob");
    request.change("bob", standIn("cy")).repair("Suspend");
    expect(readers(request.change("bob", { standIns: [] }))).toBe("bob");
  });

  test("a stand-in whose rule runs out, or whose holder decides", () => {
    const request = step("bob").change("bob", standIn("cy", { until: monday + 1 }));
    expect(readers(request.wait("1h").send({ type: "Restaff" }))).toBe("bob");
    expect(readers(step("bob").change("bob", standIn("cy")).agree("bob"))).toBe("bob");
  });

  test("a stand-in whose holder's request is withdrawn or terminated", () => {
    const shared = () => step("bob").change("bob", standIn("cy"));
    expect([readers(shared().act("ann", "Withdraw")), readers(shared().repair("Terminate"))]).toEqual(["bob", "bob"]);
  });

  test("claiming, commenting and copying oneself do not keep it", () => {
    const request = step("bob").change("bob", standIn("cy")).act("cy", "Claim").act("cy", "Comment", { comment: "Hm" });
    expect(reasonOf(() => request.act("cy", "Copy", { users: ["cy"] }))).toBe("ACTION_NOT_ALLOWED");
    expect(readers(request.change("bob", { standIns: [] }))).toBe("bob");
  });

  test("the others of a shared task, once it is decided and not when it is claimed", () => {
    const request = step("bob cy dee").act("bob", "Claim");
    expect(readers(request)).toBe("bob cy dee");
    expect(readers(request.agree("bob"))).toBe("bob");
  });

  test("a manager to whom it was escalated, but not its holder", () => {
    const late = () => step("bob", { deadline: { due: { after: "1h" }, action: "escalate" } }).wait("2h");
    expect([readers(late().agree("bob")), readers(late().agree("lee"))]).toEqual(["bob", "bob lee"]);
  });

  test("whoever is removed from a task, or has it taken away", () => {
    const request = step("bob").act("bob", "AddSign", { users: ["cy"], position: "before" });
    expect(readers(request.act("bob", "RemoveActors", { users: ["cy"] }))).toBe("bob");
    const other = step("bob");
    expect(readers(other.repair("Reassign", { target: other.taskOf("bob"), to: ["dee"] }))).toBe("dee");
  });

  test("they keep only the fields of the steps where they acted", () => {
    const request = scenario(flow({ a: by("cy", { fields: { note: "hidden" } }), b: by("bob") })).start();
    expect(reads(request.change("bob", standIn("cy")).agree("cy"), "cy", "note")).toBe(true);
    request.change("bob", { standIns: [] });
    expect([reads(request, "cy", "note"), reads(request, "cy", "amount")]).toEqual([false, true]);
  });
});

describe("a request stays readable", () => {
  test("to a stand-in who acted, and to the holder", () => {
    const request = step("bob dee").change("bob", standIn("cy")).agree("cy");
    expect(readers(request.change("bob", { standIns: [] }))).toBe("bob cy");
  });

  test("to someone who transferred a task, or whose own task closed without them", () => {
    const request = step("bob cy", { mode: "all" }).act("bob", "Transfer", { to: "dee" });
    expect(readers(request.act("dee", "Reject"))).toBe("bob cy dee");
  });

  test("to those who were to decide it when it was withdrawn", () => {
    expect(readers(step("bob cy").act("ann", "Withdraw"))).toBe("bob cy");
  });
});

describe("copies", () => {
  test("one is revoked, and what the person has by a task stays", () => {
    const request = step("bob").act("bob", "Copy", { users: ["cy", "bob"] });
    expect(readers(request.repair("RevokeCopy", { users: ["CY", "bob"] }))).toBe("bob");
    expect(reasonOf(() => request.repair("RevokeCopy", { users: ["cy"] }))).toBe("PERSON_UNAVAILABLE");
  });

  test("a second one keeps its comment", () => {
    const request = step("bob").act("bob", "Copy", { users: ["cy"] });
    request.act("bob", "Copy", { users: ["cy"], comment: "See line 3" });
    expect(request.latest).toMatchObject([{ type: "RequestCopied", users: ["cy"], comment: "See line 3" }]);
  });

  test("one sent by hand shows the starter nothing that is hidden from them", () => {
    const request = scenario(flow({ start: { type: "start", fields: { note: "hidden" } }, a: by("bob") })).start();
    expect(reads(request.act("bob", "Copy", { users: ["ann"] }), "ann", "note")).toBe(false);
  });
});

describe("a hidden section", () => {
  const form = [
    { key: "role", type: "text", label: "Role" },
    { key: "pay", type: "section", label: "Pay" },
    { key: "salary", type: "number", label: "Salary" },
    { key: "totals", type: "section", label: "Totals" },
    { key: "yearly", type: "computed", value: "form.salary * 12", label: "Yearly" },
    { key: "note", type: "text", label: "Note" },
  ];
  const hiddenAt = (graph, id) =>
    graph.fields.map(({ key }) => key).filter((key) => fieldRights(graph, graph.nodes.get(id))(key) === "hidden");

  test("hides the fields up to the next section, and what is computed from them", () => {
    const graph = graphOf(flow({ a: by("bob", { fields: { pay: "hidden", salary: "edit" } }) }, undefined, { form }));
    expect(hiddenAt(graph, "a")).toEqual(["pay", "salary", "yearly"]);
  });

  test("does not hide a field that is named, where otherFields hides the section", () => {
    const a = by("bob", { otherFields: "hidden", fields: { salary: "read" } });
    expect(hiddenAt(graphOf(flow({ a }, undefined, { form })), "a")).not.toContain("salary");
  });

  test("hides them from a sub-process, but not the sub-process's own fields", () => {
    const legal = flow({ review: by("cy") }, undefined, { name: "legal", form: [{ ...form[0], key: "clause" }] });
    const parent = flow({ legal: { type: "subprocess", flow: "legal", fields: { totals: "hidden" } } }, undefined, {
      form,
    });
    expect(hiddenAt(graphOf(parent, [legal]), "legal/review")).toEqual(["totals", "yearly", "note"]);
  });
});
