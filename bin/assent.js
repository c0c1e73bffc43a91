#!/usr/bin/env node
import { existsSync } from "node:fs";

const bundle = new URL("../dist/server/cli.js", import.meta.url);
if (!existsSync(bundle)) {
  console.error('Assent is not built: run "npm run build" in its folder.');
  process.exit(2);
}
await import(bundle.href);
