import type { AnyProcedure, inferProcedureInput } from "@trpc/server";
import type { AppRouter } from "../../server/api/routers/root";
import type { Stage } from "./stage";

/** A call that succeeds. */
export interface Call<Input = unknown> {
  /** Default: `admin`. */
  as?: string;
  input: Input;
  /** Set it for a mutation that is meant to write nothing. Any other example must have an effect. */
  writesNothing?: boolean;
}

/** Makes what its call needs. The stage is shared, so it must not spoil what the other examples rely on. */
export type Example<Input = unknown> = (stage: Stage) => Call<Input> | Promise<Call<Input>>;

type ExamplesOf<Routes> = {
  [Name in keyof Routes]?: Routes[Name] extends AnyProcedure
    ? Example<inferProcedureInput<Routes[Name]>>
    : ExamplesOf<Routes[Name]>;
};

type All = ExamplesOf<AppRouter["_def"]["record"]>;

/** What a file in `examples/` exports, under its router's name. */
export type Examples<Router extends keyof All> = NonNullable<All[Router]>;
