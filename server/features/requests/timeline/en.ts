/** The timeline's sentences, as ICU messages. */
export const en = {
  standIn: "{deputy}, standing in for {holder},",
  others: "{count, plural, one {# other} other {# others}}",
  quoted: "“{text}”",
  gap: " ",

  /** What the diagram calls a node of this kind that has no title. */
  untitled: { start: "Start", end: "End", decision: "Decision", fork: "Parallel", join: "Join" },

  event: {
    RequestStarted: "{actor} started the request.",
    RequestResubmitted: "{actor} submitted the request again, for round {round}.",
    RequestReturned:
      "{actor} sent the request back from {step} to {how, select, returnToStarter {its starter} other {{target}}}.{resumes, select, true { It will come straight back afterwards.} other {}}",
    RequestWithdrawn: "{actor} withdrew the request.",
    RequestSuspended: "{actor} suspended the request.",
    RequestResumed: "{actor} resumed the request.",
    RequestTerminated: "{actor} terminated the request.",
    RequestMoved: "{actor} moved the request to {target}.",
    RequestMigrated: "{actor} moved the request from version {fromVersion} of its flow to version {toVersion}.",
    RequestCopied: "{byHand, select, true {{actor}} other {{step}}} sent a copy to {people}.",
    CopyRevoked: "{actor} revoked the copy sent to {people}.",
    RequestNudged: "{actor} nudged {people}.",
    RequestCommented: "{actor} commented.",
    CompensationStarted: "What the request had done in other systems is being undone.",
    RequestEnded:
      "The request {outcome, select, completed {was completed} rejected {was rejected} withdrawn {was withdrawn} terminated {was terminated} other {failed}}.",
    CancellationRequested: "{actor} asked the approvers to cancel the request.",
    CancellationDeclined: "The cancellation was declined, so the request stands.",
    FormEdited: "{actor} changed {fields}.",
    TaskAgreed: "{actor} approved {step}.",
    TaskRejected: "{actor} said no at {step}.",
    OpinionGiven: "{actor} advised {agreed, select, true {for} other {against}} the request at {step}.",
    TaskDecidedAutomatically:
      "{repeated, select, true {{person} had approved an earlier step, and was not asked again at {step}.} other {The deadline of {step} passed, which counts as {agreed, select, true {approval} other {a no}}.}}",
    TaskTakenBack: "{actor} took back their decision at {step}.",
    TaskClaimed: "{actor} claimed {step}.",
    TaskReleased: "{actor} released {step}.",
    TaskTransferred: "{actor} transferred {step} to {people}.",
    PeopleAdded:
      "{actor} {as, select, before {asked {people} to decide {step} first} after {asked {people} to decide {step} next} alongside {asked {people} to decide {step} too} consult {consulted {people} on {step}} other {shared {step} with {people}}}.",
    PeopleRemoved: "{actor} removed {people} from {step}.",
    TaskReassigned:
      "{actor} {isNew, select, true {gave {step} to {people}{replaces, select, true {, in place of {former}} other {}}} other {left {step} with {people}{replaces, select, true {, and took it from {former}} other {}}}}.",
    TaskHandedOn:
      "{former} is no longer active, so {count, plural, =0 {{step} was taken from them} other {{step} went to {people}}}.",
    StandInAdded: "{person} stands in for {former} at {step}.",
    StandInRemoved: "{person} no longer stands in for {former} at {step}.",
    StepAssigned:
      "{count, plural, =0 {Nobody could be asked to decide {step}} other {{step} went to {people}{hasRole, select, true {, who {count, plural, one {is} other {are}} {role}} other {}}}}.",
    StepSkipped: "{step} was skipped, with nobody left to ask.",
    StepAskedAgain:
      "{people} must decide {step} again, because {fieldCount, plural, =0 {the form} other {{fields}}} changed.",
    ApprovalKept: "The approval at {step} still stands.",
    StepReminded: "{people} {count, plural, one {was} other {were}} reminded of {step}.",
    StepOverdue: "{step} is overdue{count, plural, =0 {} other {, and was escalated to {people}}}.",
    BranchTaken:
      "{step} led to {target}{basis, select, condition {, because {condition}} handler {, as the handler {handler} chose} always {, as it always does} default {, since no other branch applied} other {}}.",
    RouteChanged: "An edit changed the route at {step}.",
    TimerSet: "{step} waits{known, select, true { until {until}} other {}}.",
    TimerFired: "The wait at {step} is over.",
    HandlerRan: "{step} was carried out.",
    SubprocessStarted: "{step} began.",
    SubprocessEnded: "{step} was {approved, select, true {approved} other {rejected}}.",
    IncidentRaised: "{step} needs the attention of the flow’s owners: {problem}.",
    IncidentRepaired:
      "{actor} {how, select, retry {retried {step}} giveUp {gave up on {step}} reconcile {compared the request with its services} other {recorded that {step} was settled by hand}}.",
    CallStarted: "{step} called its service.",
    CallVoided: "{step} was found not to be in effect at its service.",
    CallSettled:
      "{outcome, select, applied {{step} succeeded} refused {{step} was refused by its service} accepted {{step} was accepted by its service, which will report later} unknown {{step} was stopped with its outcome unknown} other {{step} was stopped before it had any effect}}.",
    UndoSettled: "{refused, select, true {The service refused to undo {step}} other {{step} was undone}}.",
  },

  why: {
    rule: "{count, plural, =0 {Nobody is {role}} one {{people} is {role}} other {{people} are {role}}}.",
    picked:
      "The {by, select, starter {starter} other {previous approver}} picked {count, plural, =0 {nobody} other {{people}}}.",
    unknown: "{person} is not in the directory.",
    inactive: "{person} is no longer active.",
    starterSkipped: "{person} cannot approve their own request.",
    starterReplaced: "{person} cannot approve their own request, so their manager {people} was asked.",
    fallback: "With nobody else to ask, the step fell back on {count, plural, =0 {nobody} other {{people}}}.",
  },

  rule: {
    users: "named in the flow",
    starter: "the starter",
    role: "in the role {name}{scoped, select, true { for the starter’s department} other {}}",
    post: "in the post {name}{scoped, select, true { for the starter’s department} other {}}",
    manager: "{level, plural, =1 {the manager of {of}} other {the manager # levels above {of}}}",
    managerChain: "in the line of managers above {of}",
    departmentHead: "at the head of the department{level, plural, =1 {} other { at level #}} for {of}",
    departmentSupervisor: "in charge of overseeing the department{level, plural, =1 {} other { at level #}} for {of}",
    field: "named by the field {name}",
    administrators: "among the administrators",
    custom: "chosen by the rule {name}",
    blank: "a blank field",
  },

  incident: {
    NO_APPROVER: "nobody could be found to decide it",
    TOO_MANY_APPROVERS: "its rules found too many people",
    QUORUM_UNREACHABLE: "it has too few voters for its quorum",
    NO_MATCHING_BRANCH: "none of its branches applies",
    EXPRESSION_FAILED: "one of its expressions could not be worked out",
    UNKNOWN_HANDLER: "its handler is not installed",
    NO_DUE_TIME: "it has no time to wait for",
    TIMER_FAILED: "its time has come, but moving on keeps failing",
    ENDLESS_LOOP: "the flow goes round without ever waiting",
    CALL_OVERDUE: "its service has not answered",
    REPLY_OVERDUE: "its service has not reported a result",
    CALL_REFUSED: "its service refused the call",
    CALL_BLOCKED: "the call cannot get through as it is set up",
    OUTPUT_UNREADABLE: "its service’s reply, which a later step needs, cannot be read",
    DATABASE_RESTORED: "the database went back to an earlier time, so its service may hold more than is shown here",
    UNDO_BLOCKED: "the undo cannot get through as it is set up",
    UNDO_OVERDUE: "its service has not answered the undo",
    UNDO_REFUSED: "its service refused the undo",
  },
};
