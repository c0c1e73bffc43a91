import { writeFileSync } from "node:fs";
import { referenceFile, referencePage } from "./page";

writeFileSync(referenceFile, await referencePage());
