import type { en } from "./en";

export const zhCn: typeof en = {
  standIn: "{deputy}（代理{holder}）",
  others: "另外 {count} 人",
  quoted: "“{text}”",
  gap: "",

  untitled: { start: "开始", end: "结束", decision: "条件", fork: "并行", join: "汇合" },

  why: {
    rule: "{count, plural, =0 {未找到{role}} other {{people}是{role}}}。",
    picked:
      "{by, select, starter {发起人} other {上一位审批人}}{count, plural, =0 {未选择任何人} other {选择了{people}}}。",
    unknown: "通讯录中没有{person}。",
    inactive: "{person}已停用。",
    starterSkipped: "{person}不能审批自己的申请。",
    starterReplaced: "{person}不能审批自己的申请，改由其上级{people}审批。",
    fallback: "{count, plural, =0 {后备规则也未找到审批人} other {因无其他人可审批，改由后备审批人{people}处理}}。",
  },

  rule: {
    users: "流程指定的人员",
    starter: "发起人",
    role: "{scoped, select, true {负责发起人部门的} other {}}{name}角色成员",
    post: "{scoped, select, true {负责发起人部门的} other {}}{name}岗位人员",
    manager: "{of}的{level, plural, =1 {直属上级} other {第 # 级上级}}",
    managerChain: "{of}的各级上级",
    departmentHead: "{of}的{level, plural, =1 {} other {第 # 级}}部门负责人",
    departmentSupervisor: "{of}的{level, plural, =1 {} other {第 # 级}}部门分管领导",
    field: "字段{name}指定的人员",
    administrators: "管理员",
    custom: "规则{name}选出的人员",
    table: "数据表{name}中{count, plural, =0 {与这些值对应} other {{keys}行指定}}的人员",
    blank: "空白字段",
  },

  incident: {
    NO_APPROVER: "找不到审批人",
    TOO_MANY_APPROVERS: "规则找到的人数过多",
    QUORUM_UNREACHABLE: "投票人数不足以达到通过票数",
    NO_MATCHING_BRANCH: "没有适用的分支",
    EXPRESSION_FAILED: "有表达式无法计算",
    UNKNOWN_HANDLER: "处理器未安装",
    NO_DUE_TIME: "没有可等待的时间",
    TIMER_FAILED: "时间已到，但后续处理一直失败",
    DRAW_REFUSED: "额度不足或不可用",
    ENDLESS_LOOP: "流程陷入了无等待的循环",
    CALL_OVERDUE: "服务迟迟没有响应",
    REPLY_OVERDUE: "服务迟迟没有回报结果",
    CALL_REFUSED: "服务拒绝了调用",
    CALL_BLOCKED: "配置有误，调用无法送达",
    OUTPUT_UNREADABLE: "后续步骤需要服务的响应，但响应无法解析",
    OUTCOME_UNKNOWN: "无法确定服务是否已执行该调用",
    WRITE_FAILED: "服务的结果无法写入表单",
    UNDO_INCOMPLETE: "撤销缺少所需的值",
    UNDO_OUTCOME_UNKNOWN: "无法确定服务是否已执行撤销",
    DATABASE_RESTORED: "数据库已回退到较早的时间，服务中的记录可能与此处不一致",
    UNDO_BLOCKED: "配置有误，撤销无法送达",
    UNDO_OVERDUE: "服务迟迟没有响应撤销",
    UNDO_REFUSED: "服务拒绝了撤销",
  },
};
