import { config } from "zod/v4/core";

// Next runs this before any screen's code. Zod would otherwise try `eval`, which the content security policy reports.
config({ jitless: true });
