import type { FlowInput } from "../definition/flow";
import { byManager, byRole, type Say } from "./parts";

export function leave(say: Say): FlowInput {
  return {
    format: 1,
    name: "leave",
    title: say("Leave request", "请假申请"),
    description: say(
      "Time off. More than five working days also goes to the People team.",
      "申请休假。超过五个工作日还需人事部审批。",
    ),
    category: say("People", "人事"),
    form: [
      {
        key: "kind",
        type: "choice",
        label: say("Kind", "假期类型"),
        required: true,
        default: "annual",
        options: [
          { value: "annual", label: say("Annual leave", "年假") },
          { value: "sick", label: say("Sick leave", "病假") },
          { value: "unpaid", label: say("Unpaid leave", "事假") },
        ],
      },
      { key: "firstDay", type: "date", label: say("First day", "开始日期"), required: true },
      { key: "lastDay", type: "date", label: say("Last day", "结束日期"), required: true },
      {
        key: "days",
        type: "computed",
        label: say("Working days", "工作日天数"),
        value: "workdays(form.firstDay, form.lastDay)",
      },
      { key: "note", type: "longText", label: say("Note", "备注") },
    ],
    summary: ["kind", "firstDay", "days"],
    batch: true,
    nodes: [
      { id: "start", type: "start" },
      byManager(say),
      { id: "length", type: "decision", title: say("How long?", "请假几天？") },
      byRole("people", say("People team", "人事部")),
      {
        id: "payroll",
        type: "copy",
        title: say("Tell payroll", "抄送薪酬专员"),
        to: [{ type: "role", role: "payroll" }],
        fields: { note: "hidden" },
      },
      { id: "end", type: "end" },
    ],
    edges: [
      { from: "start", to: "manager" },
      { from: "manager", to: "length" },
      { from: "length", to: "people", label: say("Over 5 days", "超过 5 天"), when: "form.days > 5" },
      { from: "length", to: "payroll" },
      { from: "people", to: "payroll" },
      { from: "payroll", to: "end" },
    ],
  };
}
