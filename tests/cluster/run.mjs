// usage: node tests/cluster/run.mjs [FILE...]
// Starts PostgreSQL and NATS, and runs the API tests through three nodes, then those of this folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/server.mjs";
import { startServices } from "../support/services.mjs";

/** These are about one process, its files and its sockets, or start no server. */
const ONE_PROCESS =
  /\/site\/(clients|crashes|faults|fixtures|http|limits|storage|tls)\.|\/(cli|brain|lexicon)\./;

const testsIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith(".test.mjs") && !ONE_PROCESS.test(path))
    .sort();

// The tests kill processes and never the machine, so what a sync adds is only time.
const services = await startServices({ settings: ["fsync=off"] });
const env = {
  ...process.env,
  GRIDHALL_SERVICES: JSON.stringify({ postgres: services.postgres, nats: services.nats }),
};
const given = process.argv.slice(2);
let status = 0;
for (const files of given.length ? [given] : [testsIn("tests/api"), testsIn("tests/cluster")]) {
  const flags = ["--test", "--test-reporter=spec", "--test-concurrency=3"];
  const runner = spawn(process.execPath, [...flags, ...files], {
    cwd: root,
    env,
    stdio: "inherit",
  });
  const [code] = await once(runner, "close");
  status ||= code ?? 1;
}
await services.stop();
process.exit(status);
