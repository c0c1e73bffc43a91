import type { Attribute } from "../attribute";
import type { Flow } from "../flow";
import type { FlowNode } from "../node";
import { rulesOf } from "../node-settings";
import type { Audience, PeopleRule } from "../people-rule";
import { wording } from "../wording";
import type { KnownBalance } from "./draws";
import { error, type Place, type Problems, quoted, warning } from "./problem";
import { targetsOf } from "./steps";

/**
 * The things outside a flow that it may refer to by name, and how an unknown name is reported. Most are only warnings:
 * people and connections can be added after publishing, and a missing handler or approver rule raises an incident that
 * can be retried.
 */
const kinds = {
  person: { noun: "person", code: "unknownPerson", report: warning },
  role: { noun: "role", code: "unknownRole", report: warning },
  post: { noun: "post", code: "unknownPost", report: warning },
  department: { noun: "department", code: "unknownDepartment", report: warning },
  connection: { noun: "connection", code: "unknownConnection", report: warning },
  customHandler: { noun: "handler", code: "unknownCustomHandler", report: warning },
  interceptor: { noun: "interceptor", code: "unknownInterceptor", report: error },
  approverRule: { noun: "approver rule", code: "unknownApproverRule", report: warning },
  decisionHandler: { noun: "decision handler", code: "unknownDecisionHandler", report: warning },
};

type Kind = keyof typeof kinds;
type Names = Partial<Record<Kind, string[]>>;

/** Tells the checks which names exist in this installation. A kind with no predicate is not checked. */
export type Known = Partial<Record<Kind, (name: string) => boolean>> & {
  /** Whether an active person belongs to this department, or to one under it. */
  staffedDepartment?(name: string): boolean;
  /** Whether a flow of this name is published. */
  flow?(name: string): boolean;
  attributes?: readonly Attribute[];
  balances?: readonly KnownBalance[];
  /** Whether the publisher may let a flow read private attributes, as only an administrator may. Default: yes. */
  mayReadPrivate?: boolean;
  executor?(name: string): "query" | "command" | undefined;
};

export function* checkNames(flow: Flow, nodes: readonly FlowNode[], known: Known): Problems {
  yield* check({}, [interceptorsOf(flow), inAudience(flow.starters), inAudience(flow.owners)], known);
  if (flow.privateAttributes?.length && known.mayReadPrivate === false) {
    const names = quoted(flow.privateAttributes);
    const worded = wording(
      `Only an administrator can publish or rehearse a flow that reads private attributes: ${names}.`,
      `只有管理员才能发布或演练读取私密属性的流程：${names}。`,
    );
    yield { severity: "error", code: "privateAttributes", message: worded.en, wording: worded };
  }
  for (const node of nodes) {
    yield* check({ node: node.id }, [interceptorsOf(node), inNode(node), ...rulesOf(node).map(inRule)], known);
    yield* checkExecutors(node, known);
  }
}

function* check(place: Place, uses: readonly Names[], known: Known): Problems {
  for (const kind of Object.keys(kinds) as Kind[]) {
    const { noun, code, report } = kinds[kind];
    const missing = [...new Set(uses.flatMap((names) => names[kind] ?? []))].filter(
      (name) => known[kind]?.(name) === false,
    );
    if (missing.length > 0) yield report(place, code, `names an unknown ${noun}: ${quoted(missing)}`);
  }
}

function* checkExecutors(node: FlowNode, known: Known): Problems {
  if (!known.executor) return;
  for (const name of new Set(targetsOf(node).flatMap((target) => ("executor" in target ? target.executor : [])))) {
    const kind = known.executor(name);
    if (!kind) yield error({ node: node.id }, "unknownExecutor", `names an unknown executor: "${name}"`);
    else if (kind !== node.type) {
      yield error({ node: node.id }, "wrongExecutorKind", `is a ${node.type}, but executor "${name}" is a ${kind}`);
    }
  }
}

function interceptorsOf({ interceptors }: Flow | FlowNode): Names {
  return { interceptor: [...(interceptors?.before ?? []), ...(interceptors?.after ?? [])] };
}

function inAudience(audience: Audience | undefined): Names {
  return { person: audience?.users, role: audience?.roles, department: audience?.departments };
}

function inNode(node: FlowNode): Names {
  if (node.type === "custom") return { customHandler: [node.handler] };
  if (node.type === "decision") return { decisionHandler: node.handler ? [node.handler] : [] };
  return { connection: targetsOf(node).flatMap((target) => ("connection" in target ? target.connection : [])) };
}

function inRule(rule: PeopleRule): Names {
  switch (rule.type) {
    case "users":
      return { person: rule.users };
    case "role":
      return { role: [rule.role] };
    case "withAttribute":
      return { role: rule.role === undefined ? [] : [rule.role] };
    case "post":
      return { post: [rule.post] };
    case "custom":
      return { approverRule: [rule.name] };
    default:
      return {};
  }
}
