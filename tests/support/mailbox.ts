import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface Mailbox {
  /** What `mail.save` takes to send here. */
  settings: { host: string; port: number; security: "none"; user: string; password: string };
  /** Each mail with the addresses on its envelope. */
  received: (ParsedMail & { recipients: string[] })[];
  /** The next mails are read and then refused, each with one of these codes. */
  refusals: number[];
  refused: ParsedMail[];
  close(): Promise<void>;
}

const account = { user: "assent", password: "the mail password" };

/** A real SMTP server on loopback, which asks for a password. */
export async function openMailbox(): Promise<Mailbox> {
  const box: Pick<Mailbox, "received" | "refusals" | "refused"> = { received: [], refusals: [], refused: [] };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth({ username, password }, _, done) {
      if (username === account.user && password === account.password) done(null, { user: username });
      else done(new Error("Wrong password"));
    },
    async onData(stream, { envelope }, done) {
      const mail = await simpleParser(stream);
      const responseCode = box.refusals.shift();
      if (responseCode) box.refused.push(mail);
      else box.received.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done(responseCode ? Object.assign(new Error("Not now"), { responseCode }) : null);
    },
  });
  const host = "127.0.0.1";
  await once(server.listen(0, host), "listening");
  const { port } = server.server.address() as AddressInfo;
  return {
    ...box,
    settings: { host, port, security: "none", ...account },
    close: () => new Promise((resolve) => server.close(() => resolve())),
  };
}
