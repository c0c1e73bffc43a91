import { afterAll } from "vitest";
import { cleanUpFile } from "./clean-up";

// Vitest runs this before each test file. The modules that the files import are loaded only once in each worker.
afterAll(cleanUpFile);
