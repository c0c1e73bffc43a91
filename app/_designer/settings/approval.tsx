import type { ReactNode } from "react";
import type { Flow } from "@/server/core/definition/flow";
import { type FlowNode, stepActions } from "@/server/core/definition/node";
import { splitQuorum } from "../editing/amounts";
import { type Binding, orNone } from "./binding";
import { fieldLabels } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { PeopleSetting } from "./people";
import {
  ChoiceSetting,
  FlagSetting,
  Fold,
  NumberSetting,
  OptionalSetting,
  TextSetting,
  TicksSetting,
} from "./settings";
import { DueSettings, SpanSettings } from "./time";

type Approval = Extract<FlowNode, { type: "approval" }>;
type Quorum = NonNullable<Approval["quorum"]>;
type Props = Binding<Approval> & { flow: Flow };

const majority = ">50%";

export function ApprovalSettings({ flow, ...node }: Props): ReactNode {
  const { choices, words, folds } = useWording();
  const partsOf = useParts();
  const part = partsOf(node);
  const { mode, quorum, veto, mayVeto, actions = [...stepActions] } = node.value;

  function changeMode(to: Approval["mode"]): void {
    const { quorum: _, veto: __, mayVeto: ___, ...rest } = node.value;
    node.onChange({ ...rest, mode: to, ...(to === "vote" && { quorum: majority }) });
  }

  return (
    <>
      <PeopleSetting {...part("approvers")} flow={flow} custom />
      <ChoiceSetting {...part("mode")} onChange={changeMode} choices={choices.mode} />
      {(mode === "vote" || quorum !== undefined) && <QuorumSetting {...part("quorum")} />}
      {(mode === "vote" || veto) && <FlagSetting {...part("veto")} />}
      {((mode === "vote" && !veto) || mayVeto) && <FlagSetting {...part("mayVeto")} />}

      <Fold title={folds.deadline}>
        <TimeLimits flow={flow} {...node} />
      </Fold>
      <Fold title={folds.people}>
        <OptionalSetting {...part("pick")} fresh={{ by: "starter" }}>
          {(pick) => {
            const from = partsOf(pick)("from", "pickFrom");
            return (
              <>
                <ChoiceSetting {...partsOf(pick)("by")} choices={choices.by} />
                <PeopleSetting {...from} {...orNone(from)} flow={flow} />
              </>
            );
          }}
        </OptionalSetting>
        <EmptySetting {...part("whenEmpty")} flow={flow} />
        <ChoiceSetting {...part("samePerson")} choices={choices.samePerson} unset={words.samePersonByDefault} />
        <ChoiceSetting {...part("repeatApprover")} choices={choices.repeatApprover} />
      </Fold>
      <Fold title={folds.actions}>
        <TextSetting {...part("verb")} optional placeholder={words.approve} />
        <ChoiceSetting {...part("requireComment")} choices={choices.requireComment} unset={words.commentByDefault} />
        <TicksSetting {...part("actions")} value={actions} choices={choices.actions} />
        <NumberSetting {...part("addSignLimit")} optional placeholder={words.noLimit} />
        <ChoiceSetting {...part("onReject")} choices={choices.onReject} />
        <ChoiceSetting {...part("afterReturn")} choices={choices.afterReturn} />
        <OptionalSetting {...part("guards")} fresh={[]}>
          {(guards) => {
            const named = guards.value.map((key) => [key, key]);
            return <TicksSetting {...guards} choices={Object.fromEntries([...named, ...fieldLabels(flow)])} />;
          }}
        </OptionalSetting>
      </Fold>
    </>
  );
}

function QuorumSetting({ label, value = 0, onChange }: Setting<Quorum | undefined>): ReactNode {
  const { labels, choices } = useWording();
  const { kind, size } = splitQuorum(value);
  const written = (size: number): Record<typeof kind, Quorum> => ({
    count: size,
    atLeast: `${size}%`,
    above: `>${size}%`,
  });
  return (
    <div className="grid grid-cols-[2fr_1fr] gap-2">
      <ChoiceSetting
        label={label}
        choices={choices.quorum}
        value={kind}
        onChange={(to) => onChange(written(to === "count" ? 2 : 50)[to])}
      />
      <NumberSetting
        label={kind === "count" ? labels.votes : labels.percent}
        value={size}
        onChange={(typed: number) => onChange(written(typed)[kind])}
      />
    </div>
  );
}

function EmptySetting({ flow, label, value, onChange }: Setting<Approval["whenEmpty"]> & { flow: Flow }): ReactNode {
  const { labels, choices } = useWording();
  return (
    <>
      <ChoiceSetting
        label={label}
        choices={choices.whenEmpty}
        value={Array.isArray(value) ? "others" : value}
        onChange={(kind) => onChange(kind === "others" ? [{ type: "administrators" }] : kind)}
      />
      {Array.isArray(value) && <PeopleSetting label={labels.others} flow={flow} value={value} onChange={onChange} />}
    </>
  );
}

function TimeLimits({ flow, ...node }: Props): ReactNode {
  const { choices } = useWording();
  const partsOf = useParts();
  const part = partsOf(node);
  return (
    <>
      <OptionalSetting {...part("deadline")} fresh={{ due: { after: "3d" }, action: "none" }}>
        {(deadline) => {
          const detail = partsOf(deadline);
          const escalateTo = detail("escalateTo");
          return (
            <>
              <DueSettings {...detail("due")} flow={flow} />
              <ChoiceSetting {...detail("action")} choices={choices.action} />
              {(deadline.value.action === "escalate" || escalateTo.value) && (
                <PeopleSetting {...escalateTo} {...orNone(escalateTo)} flow={flow} />
              )}
            </>
          );
        }}
      </OptionalSetting>
      <OptionalSetting {...part("reminder")} fresh={{ first: { after: "1d" } }}>
        {(reminder) => (
          <>
            <DueSettings {...partsOf(reminder)("first", "reminder")} flow={flow} />
            <OptionalSetting {...partsOf(reminder)("repeat")} fresh={{ after: "1d" }}>
              {(span) => <SpanSettings {...span} />}
            </OptionalSetting>
          </>
        )}
      </OptionalSetting>
    </>
  );
}
