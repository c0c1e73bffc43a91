import type { ReactNode } from "react";
import { Labelled } from "@/app/_components/controls";
import { placeholdersIn } from "@/server/core/definition/address";
import { type Address, type Method, methods } from "@/server/core/definition/service-settings";
import { type Binding, orEmpty } from "./binding";
import { InputSetting, type Named, type Reading, SourceSetting } from "./inputs";
import { NamesSetting } from "./names";
import { type Setting, useParts, useWording } from "./parts";
import { ChoiceSetting, TextSetting } from "./settings";

const methodChoices = Object.fromEntries(methods.map((method) => [method, method])) as Record<Method, string>;
const usualStatuses = ["400", "401", "403", "404", "408", "409", "410", "422", "429", "500", "502", "503", "504"];

interface Props<Request> extends Binding<Request>, Reading {
  /** The method that is used if none is chosen. */
  usual: Method;
  /** The expression that a new path parameter begins with. */
  guess?(name: string): string;
}

/** The method, the path, a value for each `{name}` in the path, and the query. */
export function AddressSettings<Request extends Address>(props: Props<Request>): ReactNode {
  const { flow, inCall, usual, guess, value, onChange } = props;
  const part = useParts()<Address>({ value, onChange: (address) => onChange(address as Request) });
  const { words } = useWording();
  const [method, params] = [part("method"), part("params")];
  const names = [...new Set([...placeholdersIn(value.path), ...Object.keys(value.params ?? {})])].filter(Boolean);

  /** A parameter keeps its value while its name is being retyped. */
  function changePath(path: string): void {
    const { params: old = {}, ...rest } = value;
    const [before, after] = [placeholdersIn(value.path), placeholdersIn(path)];
    const renamed = (place: number): string | undefined =>
      before.length === after.length ? old[before[place] ?? ""] : undefined;
    const entries = after.flatMap((name, place) => {
      const source = Object.hasOwn(old, name) ? old[name] : renamed(place);
      return name ? [[name, source ?? guess?.(name) ?? ""]] : [];
    });
    onChange({ ...rest, path, ...(entries.length > 0 && { params: Object.fromEntries(entries) }) } as Request);
  }

  return (
    <>
      <div className="grid grid-cols-[6.5rem_1fr] items-start gap-2">
        <ChoiceSetting<Method> {...method} value={method.value ?? usual} choices={methodChoices} />
        <TextSetting {...part("path")} onChange={changePath} placeholder="/orders/{id}" />
      </div>
      {(params.value || names.length > 0) && (
        <Labelled group label={params.label}>
          <div className="space-y-2 rounded-lg border p-2">
            {names.map((name) => (
              <SourceSetting
                key={name}
                {...{ flow, inCall }}
                label={`{${name}}`}
                value={params.value && Object.hasOwn(params.value, name) ? (params.value[name] ?? "") : ""}
                onChange={(source) => params.onChange({ ...params.value, [name]: source })}
              />
            ))}
          </div>
        </Labelled>
      )}
      <InputSetting {...optionalValues(part("query"))} {...{ flow, inCall }} addLabel={words.addParameter} />
    </>
  );
}

/** Binds named values that are left out of the flow while there are none. */
export function optionalValues(setting: Setting<Named | undefined>): Setting<Named> {
  return { ...setting, ...(orEmpty(setting) as Binding<Named>) };
}

export function StatusesSetting(statuses: Setting<number[] | undefined>): ReactNode {
  return (
    <NamesSetting
      {...statuses}
      known={usualStatuses}
      value={statuses.value?.map(String)}
      onChange={(names) => statuses.onChange(names?.map(Number).filter(Number.isFinite))}
    />
  );
}
