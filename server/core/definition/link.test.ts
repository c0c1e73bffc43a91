import { expect, test } from "vitest";
import { sketch } from "../../../tests/support/sketch";
import { checkForm } from "./form";
import { link, loadSubflows, subflowsOf } from "./link";

const text = (key, rest = {}) => ({ key, type: "text", label: key, ...rest });
const flows = {
  child: sketch(
    "start > decision > subprocess > end; decision > end2",
    { subprocess: { flow: "leaf", version: 2 } },
    { name: "child", form: [text("shared", { label: "The child's" }), text("own")] },
  ),
  leaf: sketch("start > end", {}, { name: "leaf" }),
};
const parent = sketch("start > subprocess > end", {}, { form: [text("shared")] });
const linked = (flow) =>
  link(
    flow,
    subflowsOf(flow, (name) => flows[name]),
  );

test("lays sub-processes into one graph", () => {
  const graph = linked(parent);
  const described = [...graph.nodes.values()].map(({ id, type, source, within, out }) =>
    [id, type, source.name, within?.id ?? "-", ...out.map(({ to }) => to)].join(" "),
  );
  expect(described).toEqual([
    "start start sketch - subprocess",
    "subprocess subprocess sketch - subprocess/start",
    "subprocess/start start child subprocess subprocess/decision",
    "subprocess/decision decision child subprocess subprocess/subprocess subprocess/end2",
    "subprocess/subprocess subprocess child subprocess subprocess/subprocess/start",
    "subprocess/subprocess/start start leaf subprocess/subprocess subprocess/subprocess/end",
    "subprocess/subprocess/end end leaf subprocess/subprocess subprocess/subprocess/",
    "subprocess/subprocess/ join child subprocess subprocess/end",
    "subprocess/end end child subprocess subprocess/",
    "subprocess/end2 end child subprocess subprocess/",
    "subprocess/ join sketch - end",
    "end end sketch -",
  ]);
  expect(graph.start).toBe(graph.nodes.get("start"));
  expect(graph.fields.map(({ label }) => label)).toEqual(["shared", "own"]);
});

test("compiles inputs against the merged form", () => {
  const call = { executor: "find", input: { name: "form.own + form.shared" } };
  const graph = linked(sketch("start > subprocess > query > end", { query: { call } }));
  expect(graph.nodes.get("query").inputs.name.evaluate({ form: { own: "a", shared: "b" } })).toBe("ab");
});

test("a child's fields do not fall under the parent's last section", () => {
  const form = [{ key: "never", type: "section", label: "Never", showWhen: "false" }];
  const { fields } = linked(sketch("start > subprocess > end", {}, { form }));
  const { values } = checkForm({ fields, otherValues: "refuse" }, { own: "kept" }, { mayEdit: () => true });
  expect(values).toEqual({ own: "kept" });
});

test("loads each name and version once", async () => {
  const asked = [];
  const twice = sketch("start > subprocess > subprocess2 > subprocess3 > end", { subprocess3: { flow: "absent" } });
  const subflows = await loadSubflows(twice, async (name, version) => {
    asked.push([name, version]);
    return flows[name];
  });
  expect(asked).toEqual([
    ["child", undefined],
    ["absent", undefined],
    ["leaf", 2],
  ]);
  expect([...subflows.keys()]).toEqual([
    "subprocess",
    "subprocess2",
    "subprocess/subprocess",
    "subprocess2/subprocess",
  ]);
});
