import { exclusiveFieldsOf } from "../exclusive";
import { fieldsByPath, keyOfPath } from "../field-path";
import type { Flow } from "../flow";
import { withDerived } from "../form";
import type { Graph, Subflows } from "../graph";
import { writesIn } from "../written-fields";
import { error, type Problems, warning, worded } from "./problem";

/** The settings that relate a request to other requests: its number, its exclusive fields and its links. */
export function* checkAcrossRequests(flow: Flow, subflows: Subflows, isFlow?: (name: string) => boolean): Problems {
  const { number = "", summary = [] } = flow;
  if (number.includes("{MM}") && !number.includes("{YY")) {
    yield worded(
      error({}, "badNumber", "has a month in its number but no year, so it would not start again in the next year"),
      "编号含有月份时，还须含有年份。",
    );
  }

  for (const [path, field] of fieldsByPath(flow.form)) {
    const place = { field: path };
    if (field.type === "yesNo" && field.unique) {
      yield worded(error(place, "badUnique", "is a yes or no, which cannot be unique"), "“是或否”字段不能设为唯一。");
    }
    if (field.type !== "request") continue;
    if (field.flow !== flow.name && isFlow?.(field.flow) === false) {
      yield worded(
        warning(place, "unknownLinkedFlow", `links to requests of "${field.flow}", which is not published`),
        `所关联的流程“${field.flow}”尚未发布。`,
      );
    }
    if (summary.includes(path)) {
      yield worded(
        error(place, "wrongFieldType", "links to another request, which a list's summary cannot show"),
        "关联申请不能用作列表摘要。",
      );
    }
  }

  const own = exclusiveFieldsOf(flow.form).map(({ path }) => path);
  for (const [node, child] of subflows) {
    for (const { path } of exclusiveFieldsOf(child.form).filter(({ path }) => !own.includes(path))) {
      yield worded(
        warning(
          { node },
          "uncheckedInSubprocess",
          `compares "${path}" with no other request, unless this flow's own form asks for that`,
        ),
        `作为子流程运行时，“${path}”不会与其他申请比对，除非本流程自己的表单也这样设置。`,
      );
    }
  }
}

/** A service's reply cannot be refused, so it must not set a value that is checked against other requests. */
export function* checkWritesAcrossRequests(graph: Graph): Problems {
  const links = [...fieldsByPath(graph.fields)].flatMap(([path, { type }]) => (type === "request" ? path : []));
  const checked = [...links, ...exclusiveFieldsOf(graph.flow.form).map(({ path }) => path)].map(keyOfPath);
  for (const { key, node } of writesIn(graph)) {
    const changed = withDerived(graph.fields, (each) => each === key);
    const field = checked.find((each) => changed.has(each));
    if (field === undefined) continue;
    yield worded(
      error(
        { node },
        "badWrite",
        `would change "${field}", which is checked against other requests: only a person can enter it`,
      ),
      `“${field}”需要与其他申请比对，只能由人填写，不能由此步骤写入。`,
    );
  }
}
