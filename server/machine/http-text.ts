import { isUtf8 } from "node:buffer";
import { MIMEType } from "node:util";

const byteOrderMarks = Object.entries({ efbbbf: "utf-8", feff: "utf-16be", fffe: "utf-16le" });

/**
 * The text of an HTTP body, in the charset that its byte order mark or else its content type declares, or else in
 * UTF-8. It is undefined if the bytes are not in that charset.
 */
export function decodeBody(bytes: Buffer, contentType?: string | null): string | undefined {
  const start = bytes.toString("hex", 0, 3);
  const charset = byteOrderMarks.find(([mark]) => start.startsWith(mark))?.[1] ?? charsetOf(contentType);
  if (charset === undefined) return isUtf8(bytes) ? bytes.toString() : undefined;
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // Without `stream`, some releases of Node read windows-1252 as Latin-1, and lose characters such as the euro sign.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    // Plain ASCII reads the same in a charset that is unknown here.
    return bytes.every((byte) => byte < 0x80) ? bytes.toString() : undefined;
  }
}

function charsetOf(contentType?: string | null): string | undefined {
  if (!contentType?.includes(";")) return undefined;
  try {
    return new MIMEType(contentType).params.get("charset") ?? undefined;
  } catch {
    return undefined;
  }
}
