import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { unescape as percentDecoded } from "node:querystring";
import { buffer } from "node:stream/consumers";
import { getTRPCErrorFromUnknown } from "@trpc/server";
import { create as contentDisposition } from "content-disposition";
import pLimit from "p-limit";
import type { Auth } from "../auth/auth";
import { limits, megabyte } from "../definition/limits";
import { assentError, wireError } from "../routers/errors";
import { signedIn } from "../runtime/access";
import { currentDirectory } from "../runtime/directory";
import { refusal as runtimeRefusal } from "../runtime/refusals";
import type { Runtime } from "../runtime/runtime";
import { transact } from "../runtime/unit";
import { refusal } from "./refusals";
import { readFile, storeFile } from "./store";

export const attachmentsPath = "/api/attachments";

/** Whatever a file holds, a browser only saves it, and no other site can load it as a script or an image. */
const inert = {
  "Content-Type": "application/octet-stream",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": "sandbox; default-src 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
};

/** A file on its way to or from the database is in memory several times over, and holds a connection. */
const inTurn = pLimit(4);

interface Call {
  runtime: Runtime;
  username: string;
  request: IncomingMessage;
  response: ServerResponse;
}

/** `POST /api/attachments` takes one file as its body, and `GET /api/attachments/<id>` gives it back. */
export async function serveAttachments(
  { runtime, auth }: { runtime: Runtime; auth: Auth },
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const isUpload = path === attachmentsPath;
  const method = isUpload ? "POST" : "GET";
  if (request.method !== method) return void response.writeHead(405, { Allow: method }).end();

  try {
    const identity = await auth.authenticate(request.headers);
    if (!identity) throw runtimeRefusal("NOT_SIGNED_IN", "Sign in, or send an API key.");
    const call = { runtime, username: identity.username, request, response };
    await (isUpload ? upload(call) : download(call, path.slice(attachmentsPath.length + 1)));
  } catch (error) {
    // A cancelled upload is no fault, and nobody is left to tell.
    if (request.readableAborted) return;
    const { message, data } = wireError({
      error: assentError(getTRPCErrorFromUnknown(error), runtime.log, path),
      path,
    });
    reply(response, data.httpStatus, { reason: data.reason, message });
  }
}

async function upload({ runtime, username, request, response }: Call): Promise<void> {
  const name = announcedName(request.headers);
  const { me } = signedIn(username, await runtime.directory.recent());
  // Read before the transaction, which a slow sender would otherwise hold open.
  const content = await buffer(request);
  reply(response, 201, await inTurn(() => transact(runtime, (unit) => storeFile(unit, me.username, name, content))));
}

/** Judges an upload by its headers, before a byte of it is read. Node holds the body to the length announced. */
function announcedName(headers: IncomingHttpHeaders): string {
  const size = Number(headers["content-length"]);
  const name = headers["assent-file-name"];
  if (size > limits.fileMb * megabyte) throw refusal("FILE_TOO_LARGE", `A file may have at most ${limits.fileMb} MB.`);
  if (!size) throw refusal("BAD_UPLOAD", "Send a file that is not empty, with its Content-Length.");
  if (!name) throw refusal("BAD_UPLOAD", "Send the file's name, percent-encoded, in the header Assent-File-Name.");
  return percentDecoded(name.toString());
}

async function download({ runtime, username, response }: Call, id: string): Promise<void> {
  const { name, content } = await inTurn(() =>
    transact(runtime, async (unit) => readFile({ unit, ...signedIn(username, await currentDirectory(unit)) }, id), {
      readOnly: true,
    }),
  );
  const headers = { ...inert, "Content-Disposition": contentDisposition(name), "Content-Length": content.length };
  response.writeHead(200, headers).end(content);
}

function reply(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}
