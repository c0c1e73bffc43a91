import { decodeBody } from "../../machine/http-text";

export interface ReplyBody {
  text: string;
  /** Why `text` is not exactly what the service said, if it is not. It is then fit only for a message. */
  flaw?: "REPLY_TOO_LARGE" | "REPLY_UNREADABLE";
}

/** Reads up to `maxBytes` of a reply, in the charset that it declares, and otherwise as UTF-8. */
export async function readBody({ body, headers }: Response, maxBytes: number): Promise<ReplyBody> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return { text: "", flaw: "REPLY_TOO_LARGE" };
    chunks.push(chunk);
  }

  const bytes = Buffer.concat(chunks);
  const text = decodeBody(bytes, headers.get("content-type"));
  return text === undefined ? { text: bytes.toString(), flaw: "REPLY_UNREADABLE" } : { text };
}
