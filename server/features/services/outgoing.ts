import { filledPath } from "../../core/definition/address";
import type { Json } from "../../core/definition/primitives";
import type { Parts } from "../../core/definition/request-parts";
import type { Address, Method } from "../../core/definition/service-settings";
import type { Outgoing } from "./call-job";

/** The HTTP request for a call or a look-up. A GET has no body, and a DELETE only if it has input. */
export function outgoing({ method, path }: Address, sent: Parts<Json>, usual?: Method): Outgoing {
  const { input = {} } = sent;
  const verb = method ?? usual;
  const isBodiless = verb === "GET" || (verb === "DELETE" && Object.keys(input).length === 0);
  return { method: verb, path: filledPath(path, sent), body: isBodiless ? undefined : JSON.stringify(input) };
}

/** The HTTP request for an undo. One with no `input` of its own sends `standard` if it is a POST, and else no body. */
export function outgoingUndo(address: Address, sent: Parts<Json>, standard: object): Outgoing {
  const request = outgoing(address, sent);
  if (sent.input) return request;
  return { ...request, body: (address.method ?? "POST") === "POST" ? JSON.stringify(standard) : undefined };
}
