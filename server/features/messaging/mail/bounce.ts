export interface SmtpError extends Error {
  command?: string;
  responseCode?: number;
  /** The server's whole answer, such as "550 5.1.1 No such user". */
  response?: string;
}

/** RFC 3463 and 7505: a bad, ambiguous or moved address, a domain that takes no mail, or a disabled mailbox. */
const recipientCodes = ["5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1"];
const mailboxFull = "5.2.2";
const enhancedCode = /^\d{3}[ -]#?(5\.[1-7]\.\d+)/;
const noSuchUser =
  /no such (user|mailbox|recipient)|(user|mailbox|recipient) (unknown|not found|unavailable|does not exist)|(unknown|invalid) (user|mailbox|recipient)|unrouteable address/i;

/**
 * Whether the server says that the recipient can never get this mail. A 5xx code alone does not say so: servers
 * also give it for the sender's daily limit or a missing permission, which pass or can be put right.
 */
export function isHardBounce({ command, responseCode = 0, response = "" }: SmtpError): boolean {
  if (responseCode < 500 || (command !== "RCPT TO" && command !== "DATA")) return false;
  const code = enhancedCode.exec(response)?.[1];
  // An error that mentions the sender is never the recipient's fault. Nor is 5.2.2 after DATA, which Exchange gives
  // when the sender's own mailbox is full.
  if (/\bsender\b/i.test(response)) return false;
  if (code === mailboxFull) return command === "RCPT TO";
  return code ? recipientCodes.includes(code) : noSuchUser.test(response);
}
