import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** The network between Assent and PostgreSQL, with the ways in which it fails. */
export interface Network {
  /** The database, by way of this network. */
  url: string;
  /** Resets every connection. */
  cut(): void;
  /** Swallows what either side sends, on new connections too, and tells neither. */
  silence(): void;
  /** Carries new connections again. One that was silenced only learns if its other end has hung up. */
  mend(): void;
  /** Resets every connection, and leads new ones to another server, as a failover does. */
  redirect(databaseUrl: string): void;
  close(): void;
}

export async function startNetwork(databaseUrl: string): Promise<Network> {
  let { hostname, port } = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const untold: Socket[] = [];
  let silent = false;

  function track(socket: Socket): Socket {
    sockets.add(socket);
    return socket.on("error", () => {}).once("close", () => sockets.delete(socket));
  }

  function hangUp(socket: Socket): void {
    if (silent) untold.push(socket);
    else socket.destroy();
  }

  const server = createServer({ noDelay: true }, (near) => {
    track(near);
    if (silent) return void near.resume();
    const far = track(connect({ host: hostname, port: Number(port), noDelay: true }));
    near.pipe(far).pipe(near);
    near.once("close", () => hangUp(far));
    far.once("close", () => hangUp(near));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  function cut(): void {
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: Object.assign(new URL(databaseUrl), { port: (server.address() as AddressInfo).port }).href,
    cut,
    silence(): void {
      silent = true;
      for (const socket of sockets) socket.unpipe().resume();
    },
    mend(): void {
      silent = false;
      for (const socket of untold.splice(0)) socket.destroy();
    },
    redirect(url): void {
      ({ hostname, port } = new URL(url));
      cut();
    },
    close(): void {
      server.close();
      cut();
    },
  };
}
