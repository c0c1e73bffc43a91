export type { AnyFlows, Api, CallOptions, FormOf, Inputs, Outputs } from "./api.js";
export { type Client, type ClientOptions, createClient } from "./client.js";
export { type Refusal, reasonOf, refusalOf } from "./errors.js";
export { changesOf, everyItem, feedOf, outcomeOf } from "./following.js";
export type { AppEvent, Outcome, Reason } from "./router.js";
