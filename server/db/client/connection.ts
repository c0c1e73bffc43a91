import pg from "pg";

type Send = (...args: unknown[]) => Promise<unknown>;

const changesNothing = /^\s*(SELECT|SET TRANSACTION)\b/;

/**
 * Saves round trips: statements that are given together leave in one packet, and BEGIN leaves with the first. Only a
 * read travels with it. A write waits for BEGIN's answer, so that it can never run outside its transaction.
 */
export class Connection extends pg.Client {
  constructor(settings?: pg.ClientConfig) {
    super({ ...settings, pipeline: true });
    // Between the pool's hands and Prisma's nobody listens, and a loss would end the process. The next query reports it.
    this.on("error", () => {});
    const send = this.query.bind(this) as Send;
    const uncork = (): void => this.connection.stream.uncork();
    let beginOwed = false;
    let beginning: Promise<void> | undefined;

    const begin = async (): Promise<void> => {
      try {
        await send("BEGIN");
      } catch (error) {
        // With no transaction, nothing more may be sent on this connection.
        this.connection.stream.destroy();
        throw error;
      } finally {
        // The pool's own queries take a callback, and would leave a rejection from here unhandled.
        beginning = undefined;
      }
    };

    const query: Send = (...args) => {
      const { text = "" } = args[0] as Partial<pg.QueryConfig>;
      if (text === "BEGIN") {
        beginOwed = true;
        return Promise.resolve({ rowCount: 0 });
      }
      this.connection.stream.cork();
      void Promise.resolve().then(uncork);
      if (beginOwed) [beginOwed, beginning] = [false, begin()];
      // As plain text it is one message each way, not four.
      if (!beginning) return text === "COMMIT" && args.length === 1 ? send(text) : send(...args);
      if (!changesNothing.test(text)) return beginning.then(() => query(...args));
      return Promise.all([beginning, send(...args)]).then(([, result]) => result);
    };
    Object.assign(this, { query });
  }
}
