import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { connect } from "node:tls";
import WebSocket from "ws";
import { makeCertificate } from "../../support/certificate.mjs";
import { eventually, root, runCli, scratchDirectory, serverFor } from "../../support/server.mjs";

async function nameOnCertificate(server) {
  const socket = connect({ host: "127.0.0.1", port: server.port, rejectUnauthorized: false });
  await once(socket, "secureConnect");
  const { subject } = socket.getPeerCertificate();
  socket.destroy();
  return subject.CN;
}

test("with a certificate it serves HTTPS, with a cookie that stays off plain HTTP", async (t) => {
  const { cert, key, flags } = makeCertificate();
  const swapped = ["--tls-cert", key, "--tls-key", cert];
  const { stderr } = runCli(["serve", "--port", 0, "--data", scratchDirectory(), ...swapped]);
  assert.match(stderr, /not a PEM certificate and its key/);

  const server = await serverFor(t, { flags });
  const curl = ["-si", "--noproxy", "*", "--cacert", cert, "-d", "{}"];
  const answer = execFileSync("curl", [...curl, `${server.url}/api/v1/guests`]).toString();
  assert.match(answer, /^HTTP\/1.1 201[^]*; Secure\r/);
});

test("SIGHUP takes a new certificate, passes over a broken one, and drops no socket", async (t) => {
  const [first, second] = [makeCertificate("first"), makeCertificate("second", "rsa:2048")];
  const server = await serverFor(t, { flags: first.flags });
  const socket = new WebSocket(`wss://127.0.0.1:${server.port}/api/v1/ws`, {
    ca: readFileSync(first.cert),
  });
  await once(socket, "open");

  copyFileSync(second.cert, first.cert);
  server.child.kill("SIGHUP");
  await eventually(() => server.log.includes("read before stays in use"));
  assert.equal(await nameOnCertificate(server), "first");

  copyFileSync(second.key, first.key);
  server.child.kill("SIGHUP");
  await eventually(async () => (await nameOnCertificate(server)) === "second");
  socket.send(JSON.stringify({ op: "ping", padding: "x".repeat(50000) }));
  assert.equal(JSON.parse((await once(socket, "message"))[0]).error.field, "padding");
});

test("the image's health check holds with and without TLS, and SIGHUP stops neither", async (t) => {
  const dockerfile = readFileSync(join(root, "docker/Dockerfile"), "utf8").replaceAll("\\\n", "");
  const check = /^HEALTHCHECK .*?CMD (.*)/m.exec(dockerfile)[1];
  for (const flags of [[], makeCertificate().flags]) {
    const server = await serverFor(t, { flags });
    const env = { ...process.env, GRIDHALL_PORT: server.port };
    server.child.kill("SIGHUP");
    assert.equal(spawnSync("sh", ["-c", check], { env }).status, 0);
    await server.stop();
    assert.equal(spawnSync("sh", ["-c", check], { env }).status, 1);
  }
});
