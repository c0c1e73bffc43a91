import type { ReactNode } from "react";
import type { Flow } from "@/server/core/definition/flow";
import type { NodeOf, UndoTarget } from "@/server/core/definition/node";
import type { CallLookUp } from "@/server/core/definition/service-settings";
import { ExpressionInput } from "../condition/expression-input";
import { callReference } from "../condition/subjects";
import { useVocabulary } from "../draft/vocabulary";
import { stepSource } from "../editing/rename";
import { AddressSettings, optionalValues, StatusesSetting } from "./address";
import type { Binding } from "./binding";
import { InputSetting, type Named, useLines } from "./inputs";
import { fieldLabels, NameSetting, OneOfSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, FlagSetting, Fold, ListSetting, NumberSetting, OptionalSetting, TextSetting } from "./settings";
import { DurationSetting } from "./time";
import { TryStep } from "./try-step";

type Service = NodeOf<"query" | "command">;
type Endpoint = Extract<UndoTarget, { path: string }>;
type Props<Value> = Binding<Value> & { flow: Flow };

export function ServiceSettings({ flow, value, onChange }: Props<Service>): ReactNode {
  const { choices, folds, words } = useWording();
  const partsOf = useParts();
  const part = partsOf({ value, onChange });
  const [call, onRefusal] = [part("call"), part("onRefusal")];
  const input = partsOf(call)("input");
  const retry = partsOf(part("retry"));
  const target: Binding<UndoTarget> = { ...call, onChange: (to) => call.onChange({ ...to, input: call.value.input }) };
  return (
    <>
      <TargetSettings {...target} flow={flow} kind={value.type} />
      {hasBody(call.value) && <InputSetting {...input} flow={flow} inCall />}
      <WritesSetting {...optionalValues(part("writes"))} flow={flow} step={value.id} />
      <ChoiceSetting {...onRefusal} value={onRefusal.value ?? "fail"} choices={choices.onRefusal} />
      {value.type === "command" && <UndoSettings {...{ flow, value, onChange }} />}
      {value.type === "command" && ("path" in call.value || value.lookUp) && (
        <OptionalSetting {...partsOf<typeof value>({ value, onChange })("lookUp")} fresh={lookUpFor(value)}>
          {(lookUp) => <LookUpSettings {...lookUp} flow={flow} />}
        </OptionalSetting>
      )}
      <TryStep flow={flow} node={value} />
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

/** A GET has no body, but input that is left over from another method stays in view until it is removed. */
function hasBody(request: { method?: string; input?: Named }): boolean {
  return request.method !== "GET" || Object.keys(request.input ?? {}).length > 0;
}

function WritesSetting({ flow, step, ...setting }: Setting<Named> & { flow: Flow; step: string }): ReactNode {
  const { labels, words } = useWording();
  const lines = useLines(setting);
  const writable = flow.form.filter(({ type }) => type !== "computed" && type !== "attachments");
  const fields = fieldLabels({ ...flow, form: writable });
  return (
    <ListSetting {...setting} {...lines} fresh={["", `${stepSource(step)}.id`]} addLabel={words.addWrite}>
      {({ value: [key, source], onChange }) => (
        <>
          <OneOfSetting label={labels.field} labels={fields} value={key} onChange={(to) => onChange([to, source])} />
          <ExpressionInput
            inFlow
            inCall
            flow={flow}
            label={labels.inputValue}
            value={source}
            onChange={(to) => onChange([key, to])}
          />
        </>
      )}
    </ListSetting>
  );
}

function UndoSettings({ flow, value, onChange }: Props<NodeOf<"command">>): ReactNode {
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
              <TargetSettings {...target} flow={flow} kind="command" undoes={value.id} />
              {"path" in target.value && (
                <OptionalSetting
                  {...partsOf<Endpoint>({ ...target, value: target.value })("input", "undoInput")}
                  fresh={{}}
                >
                  {(input) => <InputSetting {...input} label={words.body} flow={flow} inCall />}
                </OptionalSetting>
              )}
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

/** A search of the call's own path, by the reference that the call sends. */
function lookUpFor({ call }: Service): CallLookUp {
  const [name = "reference"] = Object.entries(call.input).find(([, source]) => source === callReference) ?? [];
  const path = "path" in call && !call.params ? call.path : "/";
  return { path, query: { [name]: callReference }, absentAfter: "5m" };
}

function LookUpSettings({ flow, ...lookUp }: Props<CallLookUp>): ReactNode {
  const part = useParts()(lookUp);
  const input = optionalValues(part("input"));
  return (
    <>
      <AddressSettings {...lookUp} flow={flow} inCall usual="GET" />
      {hasBody({ method: "GET", ...lookUp.value }) && <InputSetting {...input} flow={flow} inCall />}
      <TextSetting {...part("at", "replyAt")} optional placeholder="items" />
      <DurationSetting {...part("absentAfter")} />
      <StatusesSetting {...part("absentOn")} />
    </>
  );
}

/** `undoes` is the id of the step, if this is one of its undos. */
function TargetSettings(props: Props<UndoTarget> & { kind: Service["type"]; undoes?: string }): ReactNode {
  const { flow, kind, undoes, value, onChange } = props;
  const { labels, choices } = useWording();
  const partsOf = useParts();
  const hasExecutors = Boolean(useVocabulary()?.[kind].length);

  function guess(name: string): string {
    if (fieldLabels(flow).has(name)) return `form.${name}`;
    return undoes === undefined ? "" : `${stepSource(undoes)}.id`;
  }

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
        <>
          <NameSetting {...partsOf<Endpoint>({ value, onChange })("connection")} among="connections" />
          <AddressSettings<Endpoint> {...{ flow, value, onChange, guess }} inCall usual="POST" />
        </>
      )}
    </>
  );
}

function StatusSettings(endpoint: Binding<Endpoint>): ReactNode {
  const part = useParts()(endpoint);
  return (
    <>
      <StatusesSetting {...part("refusedOn")} />
      <StatusesSetting {...part("retryOn")} />
    </>
  );
}
