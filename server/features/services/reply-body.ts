import { MIMEType } from "node:util";

export interface ReplyBody {
  text: string;
  /** Why `text` is not exactly what the service said, if it is not. It is then fit only for a message. */
  flaw?: "REPLY_TOO_LARGE" | "REPLY_UNREADABLE";
}

const byteOrderMarks = { efbbbf: "utf-8", feff: "utf-16be", fffe: "utf-16le" };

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
  const start = bytes.toString("hex", 0, 3);
  const marked = Object.entries(byteOrderMarks).find(([mark]) => start.startsWith(mark))?.[1];
  try {
    const decoder = new TextDecoder(marked ?? charsetOf(headers), { fatal: true });
    // Without `stream`, some releases of Node read windows-1252 as Latin-1, and lose characters such as the euro sign.
    return { text: decoder.decode(bytes, { stream: true }) + decoder.decode() };
  } catch {
    // Plain ASCII reads the same in a charset that is unknown here.
    return { text: bytes.toString(), flaw: bytes.every((byte) => byte < 0x80) ? undefined : "REPLY_UNREADABLE" };
  }
}

function charsetOf(headers: Headers): string | undefined {
  try {
    return new MIMEType(headers.get("content-type") ?? "").params.get("charset") ?? undefined;
  } catch {
    return undefined;
  }
}
