import { compileClient } from "./compile";

await compileClient();
