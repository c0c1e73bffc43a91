#!/usr/bin/env node
import { register } from "tsx/esm/api";

// The TypeScript of the folder that the command runs in is not Assent's, and neither is its tsconfig.json.
register({ tsconfig: false });
await import("../server/process/cli.ts");
