// Runs the real binary on loopback, and calls it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { ask, createDatabase, postgresProgram } from "./services.mjs";
import { checkAnswer, loadDescription } from "./description.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.GRIDHALL_BINARY ?? join(root, "build/gridhall");

export const isSanitized = process.env.GRIDHALL_SANITIZED === "1";

/** A directory that is removed when the process ends. */
export function scratchDirectory() {
  const path = mkdtempSync(join(tmpdir(), "gridhall-"));
  atExit.push(() => rmSync(path, { recursive: true, force: true }));
  return path;
}
const atExit = [];
process.on("exit", () => atExit.reverse().forEach((undo) => undo()));

/** Runs a subcommand to its end: {status, stdout, stderr}. */
export function runCli(args, input) {
  return spawnSync(binary, args.map(String), { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Only ends a test that has failed. */
export const PATIENCE_MS = 60000;

/** Polls until `probe` gives something truthy. */
export async function eventually(probe, limitMs = PATIENCE_MS) {
  for (const end = Date.now() + limitMs; Date.now() < end; await sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`never became true: ${probe}`);
}

/** Calls the REST API as one player, or as nobody. */
export class Caller {
  constructor(server, { player, token } = {}) {
    Object.assign(this, { server, player, token });
  }

  /** Any answer, as {status, headers, body}. A string `body` is sent as it is. */
  async request(method, path, body, headers = {}) {
    const response = await fetch(`${this.server.url}/api/v1${path}`, {
      method,
      headers: { ...(this.token && { authorization: `Bearer ${this.token}` }), ...headers },
      body: typeof body === "string" ? body : body && JSON.stringify(body),
    });
    const isJson = response.headers.get("content-type")?.includes("json");
    const content = await (isJson ? response.json() : response.text());
    const answer = { status: response.status, headers: response.headers, body: content };
    checkAnswer(method, path, answer);
    return answer;
  }

  /** The body of an answer that must be a success. */
  async succeed(...call) {
    const { status, body } = await this.request(...call);
    assert.ok(status < 300, `${call[0]} ${call[1]}: ${status} ${JSON.stringify(body)}`);
    return body;
  }

  get(path) {
    return this.succeed("GET", path);
  }

  post(path, body = {}, headers = {}) {
    return this.succeed("POST", path, body, headers);
  }

  /** Posts what must be refused with `status` and, if given, `code`. Returns the problem. */
  async refused(path, body, status, code) {
    const answer = await this.request("POST", path, body);
    assert.equal(answer.status, status, JSON.stringify(answer.body));
    assert.equal(answer.headers.get("content-type"), "application/problem+json");
    if (code) assert.equal(answer.body.code, code);
    return answer.body;
  }
}

/** One process. */
export class Process {
  port = 0;
  log = "";
  nobody = new Caller(this);

  /** `launcher` is a command line that goes before the binary's. */
  constructor({
    flags = [],
    data = scratchDirectory(),
    env = {},
    launcher = [],
    program = binary,
  } = {}) {
    Object.assign(this, { flags, data, env, launcher, program });
    this.place = ["--data", data];
    atExit.push(() => this.child?.kill("SIGKILL"));
  }

  /** Starts on the same port and data as before, if it ran before. */
  async start() {
    const own = ["serve", "--port", this.port, ...this.place, "--rate-limits", "off"];
    const [program, ...args] = [...this.launcher, this.program, ...own, ...this.flags].map(String);
    this.child = spawn(program, args, { env: { ...process.env, ...this.env } });
    this.exited = once(this.child, "close");
    this.output = "";
    this.child.stderr.on("data", (text) => (this.log += text));
    this.url = await new Promise((resolve, reject) => {
      this.child.stdout.on("data", (text) => {
        const address = /serving at (\S+)\//.exec((this.output += text));
        if (address) resolve(address[1]);
      });
      this.exited.then(() => reject(new Error(`the server did not start: ${this.log}`)));
    });
    this.port = Number(new URL(this.url).port);
    await loadDescription(this);
    return this;
  }

  /** Fails unless the server ends cleanly, so a sanitizer's finding fails the test. */
  async stop() {
    this.child.kill("SIGTERM");
    assert.deepEqual(await this.exited, [0, null], this.log);
  }

  async kill() {
    this.child.kill("SIGKILL");
    assert.deepEqual(await this.exited, [null, "SIGKILL"], this.log);
  }

  get isRunning() {
    return this.child.exitCode === null && !this.child.signalCode;
  }

  /** All that it has stored, as text. */
  dump() {
    return readdirSync(this.data)
      .map((name) => readFileSync(join(this.data, name)))
      .join();
  }

  async crashAndRestart() {
    await this.kill();
    await this.start();
  }

  async guest(name) {
    return new Caller(this, await this.nobody.post("/guests", { name }));
  }
}

/** Nodes that share a new database. Each use of `url` gives the next one's. */
export class Cluster {
  nobody = new Caller(this);
  #turn = 0;

  /** `services` has the URLs of a PostgreSQL server and of NATS. */
  constructor({ flags = [], env, services = sharedServices, size = 3 } = {}) {
    Object.assign(this, { flags, data: scratchDirectory() });
    this.database = createDatabase(services.postgres);
    this.place = ["--database", this.database];
    this.nodes = Array.from({ length: size }, () => new Process({ env }));
    for (const node of this.nodes) node.place = [...this.place, "--nats", services.nats];
  }

  get url() {
    return this.nodes[this.#turn++ % this.nodes.length].url;
  }

  get port() {
    return Number(new URL(this.url).port);
  }

  get log() {
    return this.nodes.map(({ log }) => log).join("");
  }

  get output() {
    return this.nodes.map(({ output }) => output).join("");
  }

  get isRunning() {
    return this.nodes.some((node) => node.child && node.isRunning);
  }

  /** Resolves once every node knows all the others. */
  async start() {
    for (const node of this.nodes) node.flags = this.flags;
    await Promise.all(this.nodes.map((node) => node.start()));
    await this.whole();
    return this;
  }

  async whole() {
    const knowsAll = async (node) =>
      (await fetch(`${node.url}/healthz`)).ok &&
      (await metricsOf(node)).gridhall_nodes === this.nodes.length;
    for (const node of this.nodes) await eventually(() => knowsAll(node));
  }

  async stop() {
    await Promise.all(this.nodes.filter((node) => node.isRunning).map((node) => node.stop()));
  }

  async kill() {
    await Promise.all(this.nodes.map((node) => node.kill()));
  }

  /** The nodes, starting with the one that has loaded the room. */
  ownerFirst(room) {
    const [owner] = ask(this.database, `SELECT node FROM rooms WHERE id = '${room}'`);
    return [...this.nodes].sort((a, b) => b.output.includes(owner) - a.output.includes(owner));
  }

  dump() {
    return spawnSync(postgresProgram("pg_dump"), [this.database], { encoding: "utf8" }).stdout;
  }

  crashAndRestart = Process.prototype.crashAndRestart;
  guest = Process.prototype.guest;
}

/** `tools/test BUILD cluster` names its services here. */
const sharedServices = JSON.parse(process.env.GRIDHALL_SERVICES ?? "null");
export const isCluster = sharedServices !== null;

/** Options for a test of what each process has to itself: its files, rates or counters. */
export const ONE_PROCESS = { skip: isCluster };

/** What most tests run against. */
export const Server = isCluster ? Cluster : Process;

/** A server for one test, stopped when that ends. */
export async function serverFor(t, options) {
  const server = await new Server(options).start();
  t.after(() => server.isRunning && server.stop());
  return server;
}

/** A new guest who has used a code from `gridhall admin`. */
export async function adminOf(server) {
  const code = runCli(["admin", ...server.place]).stdout.trim();
  return new Caller(server, await server.nobody.post("/guests", { name: "Admin", code }));
}

/** The samples of /metrics, by name with any labels. */
export async function metricsOf(server) {
  const lines = (await (await fetch(`${server.url}/metrics`)).text()).trim().split("\n");
  const samples = lines.filter((line) => !line.startsWith("#")).map((line) => line.split(" "));
  return Object.fromEntries(samples.map(([name, value]) => [name, Number(value)]));
}
