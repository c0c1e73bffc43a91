import type { en } from "./en";

export const zhCn: typeof en = {
  standIn: "{deputy}（代理{holder}）",
  others: "另外 {count} 人",
  quoted: "“{text}”",
  gap: "",

  untitled: { start: "开始", end: "结束", decision: "条件", fork: "并行", join: "汇合" },

  event: {
    RequestStarted: "{actor}发起了申请。",
    RequestResubmitted: "{actor}重新提交了申请（第 {round} 轮）。",
    RequestReturned:
      "{actor}将申请从{step}退回至{how, select, returnToStarter {发起人} other {{target}}}。{resumes, select, true {处理后将直接回到本步骤。} other {}}",
    RequestWithdrawn: "{actor}撤回了申请。",
    RequestSuspended: "{actor}挂起了申请。",
    RequestResumed: "{actor}恢复了申请。",
    RequestTerminated: "{actor}终止了申请。",
    RequestMoved: "{actor}将申请移至{target}。",
    RequestMigrated: "{actor}将申请从流程的第 {fromVersion} 版迁移到第 {toVersion} 版。",
    RequestCopied: "{byHand, select, true {{actor}} other {{step}}}抄送给了{people}。",
    CopyRevoked: "{actor}撤销了给{people}的抄送。",
    RequestNudged: "{actor}催办了{people}。",
    RequestCommented: "{actor}发表了评论。",
    CompensationStarted: "正在撤销本申请在其他系统中已完成的操作。",
    RequestEnded:
      "申请{outcome, select, completed {已完成} rejected {已被拒绝} withdrawn {已撤回} terminated {已终止} other {已失败}}。",
    CancellationRequested: "{actor}请求审批人撤销本申请。",
    CancellationDeclined: "撤销请求未获同意，申请继续有效。",
    FormEdited: "{actor}修改了{fields}。",
    TaskAgreed: "{actor}同意了{step}。",
    TaskRejected: "{actor}在{step}表示不同意。",
    OpinionGiven: "{actor}在{step}建议{agreed, select, true {同意} other {不同意}}。",
    TaskDecidedAutomatically:
      "{repeated, select, true {{person}已同意过前面的步骤，{step}不再重复审批。} other {{step}已过截止时间，视为{agreed, select, true {同意} other {不同意}}。}}",
    TaskTakenBack: "{actor}取回了在{step}的决定。",
    TaskClaimed: "{actor}认领了{step}。",
    TaskReleased: "{actor}取消认领了{step}。",
    TaskTransferred: "{actor}将{step}转交给了{people}。",
    PeopleAdded:
      "{actor}在{step}{as, select, before {前加签了{people}} after {后加签了{people}} alongside {并行加签了{people}} consult {征询了{people}的意见} other {增加了候选人{people}}}。",
    PeopleRemoved: "{actor}将{people}从{step}移除。",
    TaskReassigned:
      "{actor}{isNew, select, true {将{step}{replaces, select, true {从{former}改派} other {指派}}给了{people}} other {指定{step}仍由{people}处理{replaces, select, true {，并移除了{former}} other {}}}}。",
    TaskHandedOn: "{former}已停用，{count, plural, =0 {不再处理{step}} other {{step}改由{people}处理}}。",
    StandInAdded: "{person}代理{former}处理{step}。",
    StandInRemoved: "{person}不再代理{former}处理{step}。",
    StepAssigned:
      "{count, plural, =0 {{step}没有可审批的人} other {{step}交由{people}{hasRole, select, true {（{role}）} other {}}处理}}。",
    StepSkipped: "{step}没有可审批的人，已跳过。",
    StepAskedAgain: "因{fieldCount, plural, =0 {表单} other {{fields}}}有改动，{people}需重新审批{step}。",
    ApprovalKept: "{step}此前的同意继续有效。",
    StepReminded: "已提醒{people}处理{step}。",
    StepOverdue: "{step}已逾期{count, plural, =0 {} other {，已上报给{people}}}。",
    BranchTaken:
      "{basis, select, condition {因 {condition}，} handler {按处理器{handler}的选择，} always {无论条件如何，} default {因其他分支均不适用，} other {}}{step}转向{target}。",
    RouteChanged: "表单的改动改变了{step}的走向。",
    TimerSet: "{step}{known, select, true {将等待至 {until}} other {开始等待}}。",
    TimerFired: "{step}的等待已结束。",
    HandlerRan: "{step}已执行。",
    SubprocessStarted: "{step}已开始。",
    SubprocessEnded: "{step}{approved, select, true {已通过} other {被拒绝}}。",
    IncidentRaised: "{step}需要流程负责人处理：{problem}。",
    IncidentRepaired: "{actor}{how, select, retry {重试了{step}} giveUp {放弃了{step}} other {登记{step}已人工处理}}。",
    CallStarted: "{step}已调用服务。",
    CallSettled:
      "{step}{outcome, select, applied {已成功} refused {被服务拒绝} accepted {已被服务受理，结果稍后回报} unknown {已停止，结果未知} other {在生效前已停止}}。",
    UndoSettled: "{refused, select, true {服务拒绝撤销{step}} other {{step}已撤销}}。",
  },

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
    ENDLESS_LOOP: "流程陷入了无等待的循环",
    CALL_OVERDUE: "服务迟迟没有响应",
    REPLY_OVERDUE: "服务迟迟没有回报结果",
    CALL_REFUSED: "服务拒绝了调用",
    UNDO_OVERDUE: "服务迟迟没有响应撤销",
    UNDO_REFUSED: "服务拒绝了撤销",
  },
};
