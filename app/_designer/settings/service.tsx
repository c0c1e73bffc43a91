import type { ReactNode } from "react";
import type { Flow } from "@/server/core/definition/flow";
import type { FlowNode, UndoTarget } from "@/server/core/definition/node";
import { useVocabulary } from "../draft/vocabulary";
import type { Binding } from "./binding";
import { InputSetting } from "./inputs";
import { NameSetting, NamesSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, FlagSetting, Fold, ListSetting, NumberSetting, OptionalSetting, TextSetting } from "./settings";
import { DurationSetting } from "./time";

type Service = Extract<FlowNode, { type: "query" | "command" }>;
type Command = Extract<FlowNode, { type: "command" }>;
type Endpoint = Extract<UndoTarget, { path: string }>;

const usualStatuses = ["400", "401", "403", "404", "408", "409", "422", "429", "500", "502", "503", "504"];

export function ServiceSettings({ flow, value, onChange }: Binding<Service> & { flow: Flow }): ReactNode {
  const { folds, words } = useWording();
  const partsOf = useParts();
  const part = partsOf({ value, onChange });
  const call = part("call");
  const retry = partsOf(part("retry"));
  const target: Binding<UndoTarget> = { ...call, onChange: (to) => call.onChange({ ...to, input: call.value.input }) };
  return (
    <>
      <TargetSettings {...target} kind={value.type} />
      <InputSetting {...partsOf(call)("input")} flow={flow} />
      {value.type === "command" && <UndoSettings value={value} onChange={onChange} />}
      <Fold title={folds.retry}>
        <NumberSetting {...part("timeoutMs")} />
        <NumberSetting {...retry("firstDelayMs")} />
        <NumberSetting {...retry("maxDelayMs")} />
        <NumberSetting {...retry("giveUpAfter")} optional placeholder={words.noLimit} />
        <DurationSetting {...retry("incidentAfter")} />
        <OptionalSetting {...part("replyWithin")} fresh="1h">
          {(duration) => <DurationSetting {...duration} label={words.within} />}
        </OptionalSetting>
        {"path" in call.value && <StatusSettings value={call.value} onChange={target.onChange} />}
      </Fold>
    </>
  );
}

function UndoSettings({ value, onChange }: Binding<Command>): ReactNode {
  const { folds, help, words } = useWording();
  const partsOf = useParts();
  const part = partsOf({ value, onChange });
  const { undo: _, ...withoutUndo } = value;
  const undo = part("undo");
  const { call } = value;
  return (
    <>
      {(!value.pivot || undo.value) && (
        <ListSetting<UndoTarget>
          label={undo.label}
          help={"executor" in call ? help.ownUndo : undo.help}
          value={[undo.value ?? []].flat()}
          onChange={(targets) => undo.onChange(targets.length > 1 ? targets : targets[0])}
          fresh={"executor" in call ? { executor: call.executor } : { connection: call.connection, path: "/" }}
          addLabel={words.addUndo}
        >
          {(target) => (
            <>
              <TargetSettings {...target} kind="command" />
              <OptionalSetting {...partsOf(target)("replyWithin")} fresh="1h">
                {(duration) => <DurationSetting {...duration} label={words.within} />}
              </OptionalSetting>
              {"path" in target.value && (
                <Fold title={folds.statuses}>
                  <StatusSettings value={target.value} onChange={target.onChange} />
                </Fold>
              )}
            </>
          )}
        </ListSetting>
      )}
      <FlagSetting
        {...part("pivot")}
        onChange={(pivot) => (pivot ? onChange({ ...withoutUndo, pivot }) : part("pivot").onChange(pivot))}
      />
    </>
  );
}

function TargetSettings({ kind, value, onChange }: Binding<UndoTarget> & { kind: Service["type"] }): ReactNode {
  const { labels, choices } = useWording();
  const partsOf = useParts();
  const hasExecutors = Boolean(useVocabulary()?.[kind].length);
  return (
    <>
      {(hasExecutors || "executor" in value) && (
        <ChoiceSetting
          label={labels.call}
          choices={choices.call}
          value={"executor" in value ? "executor" : "connection"}
          onChange={(to) => onChange(to === "executor" ? { executor: "" } : { connection: "", path: "/" })}
        />
      )}
      {"executor" in value ? (
        <NameSetting {...partsOf<typeof value>({ value, onChange })("executor")} among={kind} />
      ) : (
        <div className="grid grid-cols-2 gap-2">
          <NameSetting {...partsOf<Endpoint>({ value, onChange })("connection")} among="connections" />
          <TextSetting {...partsOf<Endpoint>({ value, onChange })("path")} />
        </div>
      )}
    </>
  );
}

function StatusSettings(endpoint: Binding<Endpoint>): ReactNode {
  const part = useParts()(endpoint);
  const asNames = (statuses: Setting<number[] | undefined>): Setting<string[] | undefined> => ({
    ...statuses,
    value: statuses.value?.map(String),
    onChange: (names) => statuses.onChange(names?.map(Number).filter(Number.isFinite)),
  });
  return (
    <>
      <NamesSetting {...asNames(part("refusedOn"))} known={usualStatuses} />
      <NamesSetting {...asNames(part("retryOn"))} known={usualStatuses} />
    </>
  );
}
