import { existsSync, readFileSync } from "node:fs";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";

/** OpenSSL's and Node's codes for a certificate that is not accepted, or a handshake that cannot be made. */
const tlsFailure =
  /^(CERT_|CRL_|UNABLE_TO_|ERROR_IN_C)|SELF_SIGNED_CERT|^(INVALID_CA|INVALID_PURPOSE|PATH_LENGTH_EXCEEDED|HOSTNAME_MISMATCH|ERR_TLS_CERT_ALTNAME_INVALID)$|^ERR_SSL_.*(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|UNSUPPORTED_PROTOCOL|PROTOCOL_VERSION|HANDSHAKE_FAILURE|CERTIFICATE_REQUIRED|UNRECOGNIZED_NAME|KEY_TOO_SMALL)$/;

export function isTlsFailure(code: string | undefined): boolean {
  return tlsFailure.test(code ?? "");
}

/**
 * TLS options that trust `ca` as well as the usual authorities. Node's own `ca` option would replace those, and a
 * service with a private certificate may well get its tokens from a public address.
 */
export function trusting(ca: string | null | undefined): { secureContext?: SecureContext } {
  if (!ca) return {};
  const extraFile = process.env.NODE_EXTRA_CA_CERTS;
  const extra = extraFile && existsSync(extraFile) ? [readFileSync(extraFile, "utf8")] : [];
  return { secureContext: createSecureContext({ ca: [...rootCertificates, ...extra, ca] }) };
}
