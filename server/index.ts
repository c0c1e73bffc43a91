// What an application and its assent.config.ts get from `import … from "assent"`.
export { type Assent, type AssentOptions, createAssent } from "./assent";
export type { FlowInput } from "./definition/flow";
export { type Config, defineConfig, type Interceptor, type Listener, type StepContext } from "./extensions/config";
export type { Notice, NoticeOf } from "./extensions/notice";
export { migrate } from "./postgres/migrate";
export { AssentError } from "./routers/errors";
export type { AppRouter, Client, Inputs, Outputs } from "./routers/root";
export { commandExecutor, type Executor, queryExecutor } from "./services/executor";
export { poolSettings } from "./store/database";
