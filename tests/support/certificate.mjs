import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchDirectory } from "./server.mjs";

/** A self-signed certificate for 127.0.0.1: its files, and the flags that serve with it. */
export function makeCertificate(name = "test", kind = "ec -pkeyopt ec_paramgen_curve:P-256") {
  const directory = scratchDirectory();
  const [cert, key] = ["cert.pem", "key.pem"].map((file) => join(directory, file));
  const request = `req -x509 -newkey ${kind} -nodes -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", [...request.split(" "), "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { cert, key, flags: ["--tls-cert", cert, "--tls-key", key] };
}
