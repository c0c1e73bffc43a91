import type { FlowInput } from "../definition/flow";
import { byBoard, byDepartmentHead, byRole, type Say } from "./parts";

export function contract(say: Say): FlowInput {
  return {
    format: 1,
    name: "contract",
    title: say("Contract review", "合同评审"),
    description: say(
      "Legal, Finance and Security review side by side. The board votes on 50,000 or more.",
      "法务、财务和信息安全并行评审。50,000 及以上由董事会表决。",
    ),
    category: say("Legal", "法务"),
    form: [
      { key: "counterparty", type: "text", label: say("Counterparty", "合同相对方"), required: true },
      {
        key: "value",
        type: "money",
        currency: say("USD", "CNY"),
        label: say("Yearly value", "年度金额"),
        required: true,
        min: 0,
      },
      { key: "startsOn", type: "date", label: say("Starts on", "生效日期"), required: true },
      {
        key: "sharesData",
        type: "yesNo",
        label: say("They will hold personal data", "对方将持有个人信息"),
        default: false,
      },
      {
        key: "data",
        type: "longText",
        label: say("Which data?", "涉及哪些信息？"),
        required: true,
        showWhen: "form.sharesData",
      },
      { key: "draft", type: "attachments", label: say("Draft contract", "合同文本") },
    ],
    summary: ["counterparty", "value"],
    nodes: [
      { id: "start", type: "start" },
      byDepartmentHead(say),
      { id: "reviews", type: "fork" },
      byRole("legal", say("Legal", "法务")),
      byRole("finance", say("Finance", "财务")),
      { ...byRole("security", say("Security", "信息安全")), fields: { value: "hidden" } },
      { id: "reviewed", type: "join" },
      { id: "size", type: "decision", title: say("How much?", "金额多少？") },
      byBoard(say),
      { id: "end", type: "end" },
    ],
    edges: [
      { from: "start", to: "head" },
      { from: "head", to: "reviews" },
      { from: "reviews", to: "legal" },
      { from: "reviews", to: "finance" },
      { from: "reviews", to: "security", label: say("Personal data", "涉及个人信息"), when: "form.sharesData" },
      { from: "legal", to: "reviewed" },
      { from: "finance", to: "reviewed" },
      { from: "security", to: "reviewed" },
      { from: "reviewed", to: "size" },
      { from: "size", to: "board", label: say("50,000 or more", "50,000 及以上"), when: "form.value >= 50000" },
      { from: "size", to: "end" },
      { from: "board", to: "end" },
    ],
  };
}
