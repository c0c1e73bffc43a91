import type { Procedures } from "./router.js";

/** The forms of flows by name, as `assent types` writes them: what a start sends, and what a request then holds. */
export type FlowTypes<Flows> = { [Name in keyof Flows]: { start: unknown; form: unknown } };
export type AnyFlows = Record<string, { start: Record<string, unknown>; form: Record<string, unknown> }>;

export interface CallOptions {
  signal?: AbortSignal;
}

export type Call<Input, Output> = (input: Input, options?: CallOptions) => Promise<Output>;

/** Every procedure, called the tRPC way. */
export type Api<Flows extends FlowTypes<Flows> = AnyFlows> = Callable<Procedures, Flows>;

type Callable<Routes, Flows extends FlowTypes<Flows>> = {
  [Name in keyof Routes]: Routes[Name] extends { $type: infer Type; $input: infer Input; $output: infer Output }
    ? Methods<Name extends keyof Starts<Input, Flows> ? Starts<Input, Flows>[Name] : Input, Output>[Type & Kind]
    : Callable<Routes[Name], Flows>;
};

type Kind = keyof Methods<never, never>;

interface Methods<Input, Output> {
  query: { query: Call<Input, Output> };
  stream: { query: Call<Input, AsyncIterable<Output>> };
  mutation: { mutate: Call<Input, Output> };
  subscription: { subscribe(input: Input, options?: CallOptions): AsyncIterable<Output> };
}

/** The inputs that name a flow and bring its form. */
interface Starts<Input, Flows extends FlowTypes<Flows>> {
  startAndExecute: Start<Input, Flows>;
  startMany: Input extends { requests: (infer Each)[] }
    ? Omit<Input, "requests"> & { requests: Start<Each, Flows>[] }
    : never;
}

type Start<Input, Flows extends FlowTypes<Flows>> = {
  [Name in keyof Flows]: Omit<Input, "flow" | "form"> & { flow: Name } & FormPart<Flows[Name]["start"]>;
}[keyof Flows];

type FormPart<Form> = Record<never, never> extends Form ? { form?: Form } : { form: Form };

type Side<Routes, Part extends "$input" | "$output"> = {
  [Name in keyof Routes]: Routes[Name] extends Record<Part, infer Value> ? Value : Side<Routes[Name], Part>;
};

/** By path, as in `Outputs["processInstance"]["detail"]`. */
export type Inputs = Side<Procedures, "$input">;
export type Outputs = Side<Procedures, "$output">;

/** The values that a request of this flow holds. */
export type FormOf<Flows extends FlowTypes<Flows>, Name extends keyof Flows> = Flows[Name]["form"];
