import type { FlowInput } from "../definition/flow";
import { byManager, byRole, type Say } from "./parts";

export function expenses(say: Say): FlowInput {
  return {
    format: 1,
    name: "expenses",
    title: say("Expense claim", "费用报销"),
    description: say(
      "Money that you spent for the company. Over 1,000 also goes to the head of Finance.",
      "报销为公司垫付的费用。超过 1,000 还需财务负责人审批。",
    ),
    category: say("Finance", "财务"),
    form: [
      { key: "purpose", type: "text", label: say("Purpose", "事由"), required: true },
      {
        key: "lines",
        type: "table",
        label: say("Expenses", "费用明细"),
        required: true,
        columns: [
          { key: "date", type: "date", label: say("Date", "日期"), required: true },
          {
            key: "kind",
            type: "choice",
            label: say("Kind", "类别"),
            required: true,
            options: [
              { value: "travel", label: say("Travel", "交通") },
              { value: "lodging", label: say("Lodging", "住宿") },
              { value: "meals", label: say("Meals", "餐饮") },
              { value: "other", label: say("Other", "其他") },
            ],
          },
          {
            key: "amount",
            type: "money",
            currency: say("USD", "CNY"),
            label: say("Amount", "金额"),
            required: true,
            min: 0.01,
          },
        ],
      },
      {
        key: "total",
        type: "computed",
        currency: say("USD", "CNY"),
        label: say("Amount claimed", "报销金额"),
        value: "sum(form.lines.amount)",
      },
      { key: "receipts", type: "attachments", label: say("Receipts", "票据") },
    ],
    summary: ["purpose", "total"],
    nodes: [
      { id: "start", type: "start" },
      byManager(say),
      { id: "size", type: "decision", title: say("How much?", "金额多少？") },
      byRole("cfo", say("Head of Finance", "财务负责人")),
      { ...byRole("finance", say("Accounts", "会计")), deadline: { due: { after: "3d" } } },
      { id: "end", type: "end" },
    ],
    edges: [
      { from: "start", to: "manager" },
      { from: "manager", to: "size" },
      { from: "size", to: "cfo", label: say("Over 1,000", "超过 1,000"), when: "form.total > 1000" },
      { from: "size", to: "finance" },
      { from: "cfo", to: "finance" },
      { from: "finance", to: "end" },
    ],
  };
}
