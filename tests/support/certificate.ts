import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Makes a self-signed certificate for 127.0.0.1, as `key.pem` and `cert.pem` in `folder`. It is its own authority. */
export function selfSigned(folder: string): { key: string; cert: string } {
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
  const files = ["-keyout", key, "-out", cert];
  execFileSync("openssl", [...words, "-addext", "subjectAltName=IP:127.0.0.1", ...files], { stdio: "ignore" });
  return { key: readFileSync(key, "utf8"), cert: readFileSync(cert, "utf8") };
}
