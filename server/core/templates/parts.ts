import type { FlowInput } from "../definition/flow";

/** Chooses a text's language, so that both languages share one flow. */
export type Say = (english: string, chinese: string) => string;

type Approval = Extract<FlowInput["nodes"][number], { type: "approval" }>;

/** A starter with no manager or department head, such as the chief executive, is approved by the administrators. */
const whenEmpty: Approval["whenEmpty"] = [{ type: "administrators" }];

export function byManager(say: Say): Approval {
  return {
    id: "manager",
    type: "approval",
    title: say("Manager", "直属上级"),
    approvers: [{ type: "manager" }],
    whenEmpty,
  };
}

export function byDepartmentHead(say: Say): Approval {
  const title = say("Department head", "部门负责人");
  return { id: "head", type: "approval", title, approvers: [{ type: "departmentHead" }], whenEmpty };
}

export function byRole(role: string, title: string): Approval {
  return { id: role, type: "approval", title, approvers: [{ type: "role", role }] };
}

export function byBoard(say: Say): Approval {
  return { ...byRole("board", say("Board", "董事会")), mode: "vote", quorum: ">50%" };
}
