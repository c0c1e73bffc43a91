import type { Json, Values } from "../../core/definition/primitives";
import type { Outcome } from "../../core/engine/state";
import type { Directory } from "../../core/engine/world";
import type { RequestView } from "../request-view";
import type { Broker } from "./broker";
import type { TransactionHandle } from "./client";
import type { Executor } from "./executor";
import type { ListenerEvent, ListenerEventOf } from "./listener-event";

type Awaitable<Value> = Value | Promise<Value>;

/** An application's code, by the names that flows use for it. */
export interface Config {
  interceptors?: Record<string, Interceptor>;
  /** Each hook runs in the transaction that ends or removes a request, for every flow and every outcome. */
  onEnd?: Record<string, (context: EndContext) => Awaitable<unknown>>;
  listeners?: Record<string, Listener>;
  /** Each gives usernames, for `{ "type": "custom", "name": … }` among a step's people. */
  approverRules?: Record<string, (context: StepContext) => Awaitable<string[]>>;
  /** Each picks the node that follows a decision. */
  decisionHandlers?: Record<string, (context: StepContext & { options: string[] }) => Awaitable<string>>;
  /** Each runs a custom node. Later steps read its result as `steps.<id>`. */
  handlers?: Record<string, (context: StepContext & { input: Values }) => Awaitable<unknown>>;
  executors?: Record<string, Executor>;
  /** Clients for message brokers, by the scheme of the base URLs that they serve. RabbitMQ needs none. */
  brokers?: Record<string, Broker>;
  /** The PostgreSQL schema that holds the tables which flows may write their forms to. */
  businessSchema?: string;
}

/** The argument of an extension that runs inside an action's transaction. If it throws, the action is rolled back. */
export interface StepContext extends TransactionHandle {
  /** The request as it will be saved, with every field. */
  request: RequestView & {
    flow: string;
    version: number;
    starter: string;
    businessKey: string | null;
    form: Values;
    steps: Record<string, Json>;
  };
  node: string;
  /** Absent when a timer or a service's reply moved the request. */
  actor?: string;
  directory: Directory;
  /** Rolls the action back, and shows this message to the person. */
  refuse(message: string): never;
}

export interface EndContext extends Omit<StepContext, "node"> {
  /** With `removed`, the request is about to be deleted, and `request.state` says whether it had ended before. */
  outcome: Outcome | "removed";
}

export interface Interceptor {
  /** Runs it at every node of every flow, in these phases. Otherwise it runs where a flow names it. */
  everywhere?: Phase[];
  run(context: StepContext & { phase: Phase }): Awaitable<unknown>;
}

export type Phase = "before" | "after";

export interface Listener {
  /** Delivers through the job table: at least once, even after a crash, and again until it succeeds. */
  durable?: boolean;
  on?: { [Type in ListenerEvent["type"]]?: (event: ListenerEventOf<Type>) => unknown };
  /** Gets the events that `on` does not name. */
  onOthers?: (event: ListenerEvent) => unknown;
}

export function defineConfig(config: Config): Config {
  return config;
}

/** Finds an extension by own key only. Names come from flows, so one such as `constructor` must find nothing. */
export function registered<Extension>(
  extensions: Record<string, Extension> | undefined,
  name: string,
): Extension | undefined {
  return extensions && Object.hasOwn(extensions, name) ? extensions[name] : undefined;
}
