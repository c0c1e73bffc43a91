import type { Endpoint } from "../client/service";

/**
 * Gives a call or an undo that came as a message to an endpoint of the kit, and returns the reply to publish. It throws
 * if the message should be delivered again.
 */
export async function replyTo(endpoint: Endpoint, headers: Record<string, string>, text: string): Promise<string> {
  const { status, body } = await endpoint({ headers, body: JSON.parse(text) });
  if (status === 409 || status >= 500) throw new Error(`The endpoint answered ${status}`);
  const said = JSON.parse(body);
  const result = status === 200 ? { outcome: "applied", output: said } : { outcome: "refused", message: said.detail };
  return JSON.stringify({ token: headers["assent-reply-token"], result });
}
