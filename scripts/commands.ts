import { generateClient } from "./build";
import { writeMigration } from "./write-migration";

await generateClient();
if (process.argv[2] === "migration") await writeMigration(process.argv[3]);
