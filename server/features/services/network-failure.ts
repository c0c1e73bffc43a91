import type { Reply } from "./call-job";

/** OpenSSL's and Node's codes for a certificate that is not accepted, or a handshake that cannot be made. */
const tlsFailure =
  /^(CERT_|CRL_|UNABLE_TO_|ERROR_IN_C)|SELF_SIGNED_CERT|^(INVALID_CA|INVALID_PURPOSE|PATH_LENGTH_EXCEEDED|HOSTNAME_MISMATCH|ERR_TLS_CERT_ALTNAME_INVALID)$|^ERR_SSL_.*(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|UNSUPPORTED_PROTOCOL|PROTOCOL_VERSION|HANDSHAKE_FAILURE|CERTIFICATE_REQUIRED|UNRECOGNIZED_NAME|KEY_TOO_SMALL)$/;

interface Cause {
  code?: string;
  syscall?: string;
  /** One for each address that was tried. */
  errors?: Cause[];
}

/** Classifies what `fetch` threw. Only the code is kept, since the error's text names internal hosts. */
export function networkFailure(error: unknown): Reply {
  const cause = (error as { cause?: Cause } | undefined)?.cause ?? {};
  const message = cause.code;
  if (tlsFailure.test(message ?? "")) return { outcome: "unsent", problem: "TLS_FAILED", message, blocked: true };
  if (neverConnected(cause)) return { outcome: "unsent", problem: "UNREACHABLE", message };
  return { outcome: "unknown", problem: "BROKEN_OFF", message };
}

function neverConnected({ code, syscall, errors }: Cause): boolean {
  if (errors) return errors.every(neverConnected);
  return syscall === "connect" || syscall === "getaddrinfo" || code === "UND_ERR_CONNECT_TIMEOUT";
}
