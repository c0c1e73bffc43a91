// An Assent process as `npm start` runs it, less the screens, which would need a build.
import { pino } from "pino";
import { createAssent } from "../server/assent";
import { listen } from "../server/process/http-server";
import { routes } from "../server/process/routes";
import { readSettings } from "../server/process/settings";

process.once("disconnect", () => process.exit());

const settings = readSettings();
const { DATABASE_URL: databaseUrl, ASSENT_SECRET: secret, ASSENT_ADMIN_KEY: adminKey } = settings;
if (!databaseUrl || !secret) throw new Error("Expected DATABASE_URL and ASSENT_SECRET to be set");

const { runtime, auth, worker } = createAssent({ databaseUrl, secret, adminKey, log: pino({ level: "warn" }) });
const http = await listen(settings);
http.open(routes({ runtime, auth, screens: async (_, response) => void response.writeHead(404).end() }));
worker.start();
process.send?.("ready");
