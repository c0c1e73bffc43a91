import { exitAfter } from "../../server/host/process/lifetime";
import { readSettings } from "../../server/host/process/settings";
import { generateClient } from "./build";

await exitAfter(
  generateClient().then(async () => {
    const { serve } = await import("../../server/host/process/serve");
    await serve(readSettings());
  }),
);
