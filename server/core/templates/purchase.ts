import type { FlowInput } from "../definition/flow";
import { byBoard, byManager, byRole, type Say } from "./parts";

export function purchase(say: Say): FlowInput {
  return {
    format: 1,
    name: "purchase",
    title: say("Purchase request", "采购申请"),
    description: say(
      "Reserves the budget first, and releases it on a no. Over 5,000 also goes to Finance and the board.",
      "先冻结预算，未通过则自动释放。超过 5,000 还需财务和董事会审批。",
    ),
    category: say("Finance", "财务"),
    form: [
      { key: "item", type: "text", label: say("Item", "采购物品"), required: true },
      {
        key: "amount",
        type: "money",
        currency: say("USD", "CNY"),
        label: say("Amount", "金额"),
        required: true,
        min: 0.01,
      },
      { key: "neededBy", type: "date", label: say("Needed by", "需求日期") },
      { key: "bankAccount", type: "text", label: say("Supplier's bank account", "供应商银行账号") },
    ],
    summary: ["item", "amount"],
    nodes: [
      { id: "start", type: "start" },
      {
        id: "reserve",
        type: "command",
        title: say("Reserve budget", "冻结预算"),
        call: {
          connection: "erp",
          path: "/budget/reserve",
          input: { amount: "form.amount", department: "starter.department" },
        },
        undo: { connection: "erp", path: "/budget/release" },
      },
      { ...byManager(say), fields: { bankAccount: "hidden", neededBy: "edit" } },
      { id: "size", type: "decision", title: say("How much?", "金额多少？") },
      { id: "reviews", type: "fork" },
      byRole("finance", say("Finance", "财务")),
      byBoard(say),
      { id: "reviewed", type: "join" },
      {
        id: "order",
        type: "command",
        title: say("Place the order", "下单"),
        pivot: true,
        call: { connection: "erp", path: "/orders", input: { item: "form.item", reservation: "steps.reserve.id" } },
      },
      { id: "end", type: "end" },
    ],
    edges: [
      { from: "start", to: "reserve" },
      { from: "reserve", to: "manager" },
      { from: "manager", to: "size" },
      { from: "size", to: "reviews", label: say("Over 5,000", "超过 5,000"), when: "form.amount > 5000" },
      { from: "size", to: "order" },
      { from: "reviews", to: "finance" },
      { from: "reviews", to: "board" },
      { from: "finance", to: "reviewed" },
      { from: "board", to: "reviewed" },
      { from: "reviewed", to: "order" },
      { from: "order", to: "end" },
    ],
  };
}
