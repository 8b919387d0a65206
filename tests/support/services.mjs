// Debian's PostgreSQL and NATS, started on loopback in a temporary folder.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function postgresProgram(name) {
  const newest = Math.max(...readdirSync("/usr/lib/postgresql").map(Number));
  return `/usr/lib/postgresql/${newest}/bin/${name}`;
}

/** PostgreSQL refuses to run as root. */
export function unprivileged() {
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};
}

/** The rows of a query, each a line with "|" between its columns. */
export function ask(url, sql) {
  const flags = ["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, url];
  return execFileSync(postgresProgram("psql"), flags, { encoding: "utf8" })
    .split("\n")
    .slice(0, -1);
}

/** Returns the URL of a new, empty database on the same server. */
export function createDatabase(url) {
  const name = `site_${randomUUID().replaceAll("-", "")}`;
  ask(url, `CREATE DATABASE ${name}`);
  return Object.assign(new URL(url), { pathname: name }).href;
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

class Service {
  /** `ready` matches the line that it logs once it serves, and `signal` stops it at once. */
  constructor(command, options, ready, signal) {
    Object.assign(this, { command, options, ready, signal });
    process.prependListener("exit", () => this.child?.kill(signal));
  }

  async start() {
    const [program, ...args] = this.command.map(String);
    this.child = spawn(program, args, { ...this.options, stdio: ["ignore", "ignore", "pipe"] });
    this.exited = once(this.child, "close");
    this.log = "";
    await new Promise((resolve, reject) => {
      this.child.stderr.on("data", (text) => this.ready.test((this.log += text)) && resolve());
      this.exited.then(() => reject(new Error(`${program} did not start: ${this.log}`)), reject);
    });
    return this;
  }

  /** Without a farewell, as in a crash. */
  async stop() {
    this.child.kill(this.signal);
    await this.exited;
  }
}

/** Both want a password. With `tls`, the paths {cert, key}, both also speak TLS. */
export async function startServices({ tls, settings = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "gridhall-services-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const user = { ...unprivileged(), cwd: folder };
  const password = randomUUID();
  const own = (name, content) => {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    if (user.uid) chownSync(join(folder, name), user.uid, user.gid);
    return join(folder, name);
  };
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const access = ["-U", "gridhall", "-A", "scram-sha-256", "--pwfile", own("password", password)];
  execFileSync(
    postgresProgram("initdb"),
    ["-N", "-E", "UTF8", "--locale=C", ...access, "data"],
    user,
  );

  const [postgresPort, natsPort] = [await freePort(), await freePort()];
  const secure = tls && { cert: own("cert.pem", tls.cert), key: own("key.pem", tls.key) };
  const all = [
    ...[`port=${postgresPort}`, "listen_addresses=127.0.0.1", "unix_socket_directories="],
    ...["max_connections=400", ...settings],
    ...(secure ? ["ssl=on", `ssl_cert_file=${secure.cert}`, `ssl_key_file=${secure.key}`] : []),
  ];
  const postgres = new Service(
    [postgresProgram("postgres"), "-D", "data", ...all.flatMap((setting) => ["-c", setting])],
    { ...user, env: { ...process.env, LC_ALL: "C" } },
    /ready to accept connections/,
    "SIGQUIT",
  );
  const nats = new Service(
    [
      ...["/usr/sbin/nats-server", "-a", "127.0.0.1", "-p", natsPort],
      ...["--user", "gridhall", "--pass", password],
      ...(secure ? ["--tls", "--tlscert", secure.cert, "--tlskey", secure.key] : []),
    ],
    user,
    /Server is ready/,
    "SIGKILL",
  );
  await Promise.all([postgres.start(), nats.start()]);
  const host = `gridhall:${password}@${tls ? "localhost" : "127.0.0.1"}`;
  return {
    postgres: `postgres://${host}:${postgresPort}/postgres`,
    nats: `${tls ? "tls" : "nats"}://${host}:${natsPort}`,
    processes: { postgres, nats },
    stop: () => Promise.all([postgres.stop(), nats.stop()]),
  };
}

/** A cable on loopback to the service at `url`, which can be cut. Its own `url` goes through it. */
export async function cableTo(url) {
  const ends = new Set();
  let state = "whole";
  const server = createServer((near) => {
    if (state === "cut") return near.destroy();
    const far = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      ends.add(from.setNoDelay());
      from.on("data", (bytes) => to.write(bytes)).on("error", () => {});
      from.on("close", () => (ends.delete(from), to.destroy()));
      if (state === "silent") from.pause();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const enter = (next, action) => {
    state = next;
    for (const end of ends) end[action]();
  };
  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    cut: () => enter("cut", "destroy"),
    silence: () => enter("silent", "pause"),
    mend: () => enter("whole", "resume"),
    close: () => (enter("cut", "destroy"), server.close()),
  };
}
