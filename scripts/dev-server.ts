import { exitAfter } from "../server/process/lifetime";
import { readSettings } from "../server/process/settings";
import { generateClient } from "./build";

await exitAfter(
  generateClient().then(async () => {
    const { serve } = await import("../server/process/serve");
    await serve(readSettings());
  }),
);
