import pg from "pg";

type Send = (...args: unknown[]) => Promise<unknown>;

const changesNothing = /^\s*(SELECT|SET TRANSACTION)\b/;

/**
 * Sends BEGIN in one packet with the statement after it, which saves every transaction a round trip. Only a read
 * travels that way: a write waits for BEGIN's answer, so that it can never run outside its transaction.
 */
export class Connection extends pg.Client {
  constructor(settings?: pg.ClientConfig) {
    super({ ...settings, pipeline: true });
    const send = this.query.bind(this) as Send;
    let beginOwed = false;

    const query: Send = (...args) => {
      const { text = "" } = args[0] as Partial<pg.QueryConfig>;
      if (text === "BEGIN") {
        beginOwed = true;
        return Promise.resolve({ rowCount: 0 });
      }
      if (!beginOwed) return send(...args);

      beginOwed = false;
      const { stream } = this.connection;
      stream.cork();
      // With no transaction, nothing more may be sent on this connection.
      const begun = send("BEGIN").catch((error: unknown) => {
        stream.destroy();
        throw error;
      });
      const result = changesNothing.test(text) ? send(...args) : begun.then(() => send(...args));
      stream.uncork();
      return Promise.all([begun, result]).then(() => result);
    };
    Object.assign(this, { query });
  }
}
