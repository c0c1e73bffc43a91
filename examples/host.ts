import { json } from "node:stream/consumers";
import pg from "pg";
import type { z } from "zod";
import { type Call, callTableSql, type Endpoint, type ServiceReply } from "../client/service";
import { type Listening, listenOnLoopback } from "./loopback";

/** A service keeps its tables in a schema of its own, and never touches another's. */
export interface Service {
  schema: string;
  tables: string;
  routes(pool: pg.Pool): Record<string, Endpoint>;
}

export interface HostOptions {
  databaseUrl: string;
  port?: number;
}

/** Serves several services at one address, as a gateway would. */
export async function host(services: Service[], { databaseUrl, port }: HostOptions): Promise<Listening> {
  const pools: pg.Pool[] = [];
  const routes = new Map<string | undefined, Endpoint>();
  for (const service of services) {
    const pool = await openSchema(databaseUrl, service);
    pools.push(pool);
    for (const [path, endpoint] of Object.entries(service.routes(pool))) routes.set(path, endpoint);
  }

  const server = await listenOnLoopback(async (request, response) => {
    const endpoint = request.method === "POST" ? routes.get(request.url) : undefined;
    const body = await json(request).catch(() => undefined);
    let reply = plain(endpoint ? 400 : 404, endpoint ? "The body is not JSON." : "There is no such endpoint.");
    if (endpoint && body !== undefined) {
      reply = await endpoint({ headers: request.headers, body }).catch((error: unknown) => {
        console.error(error);
        return plain(500, "The service failed.");
      });
    }
    response.writeHead(reply.status, reply.headers).end(reply.body);
  }, port);

  return {
    url: server.url,
    async close(): Promise<void> {
      await server.close();
      await Promise.all(pools.map((pool) => pool.end()));
    },
  };
}

export async function openSchema(databaseUrl: string, { schema, tables }: Omit<Service, "routes">): Promise<pg.Pool> {
  const pool = new pg.Pool({ connectionString: databaseUrl, options: `-c search_path=${schema}`, max: 5 });
  // The pool replaces an idle connection that is lost.
  pool.on("error", () => {});
  await pool.query(`CREATE SCHEMA IF NOT EXISTS ${schema}; ${callTableSql}; ${tables}`);
  return pool;
}

/** A call's input, or a refusal that says what is wrong with it. */
export function inputOf<Input>(schema: z.ZodType<Input>, { input, refuse }: Call): Input {
  const { data, error } = schema.safeParse(input);
  return error
    ? refuse(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "), 400)
    : data;
}

export function plain(status: number, body: unknown): ServiceReply {
  return { status, headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}
