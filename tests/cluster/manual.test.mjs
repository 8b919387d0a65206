// The commands of docs/cluster.md, on free ports.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";
import { loadDescription } from "../support/description.mjs";
import { binary, Caller, Process, root, scratchDirectory } from "../support/server.mjs";
import { freePort, unprivileged } from "../support/services.mjs";

function stopWhatIsLeft(folder) {
  const files = [
    ...readdirSync(folder).filter((name) => name.endsWith(".pid")),
    "postgres/postmaster.pid",
  ];
  for (const file of files.map((name) => join(folder, name)).filter(existsSync)) {
    try {
      process.kill(parseInt(readFileSync(file, "utf8")), "SIGINT");
    } catch (error) {
      assert.equal(error.code, "ESRCH");
    }
  }
}

test(
  "the manual starts three nodes, restarts them and backs them up",
  { timeout: 120000 },
  async (t) => {
    let page = readFileSync(join(root, "docs/cluster.md"), "utf8");
    const ports = {};
    for (const port of [5440, 4230, 8081, 8082, 8083, 8090]) ports[port] = await freePort();
    page = page.replace(/\b\d{4}\b/g, (port) => ports[port] ?? port);
    const [start, restart, stop] = [...page.matchAll(/```bash\n([^]*?)```/g)].map(
      ([, block]) => block,
    );

    // An ordinary user may be unable to reach the checkout.
    const [folder, checkout, user] = [scratchDirectory(), scratchDirectory(), unprivileged()];
    cpSync(binary, join(checkout, "gridhall"));
    cpSync(join(root, "docker"), join(checkout, "docker"), { recursive: true });
    chmodSync(checkout, 0o755);
    if (user.uid) chownSync(folder, user.uid, user.gid);
    const shell = spawn("bash", ["-eu"], {
      ...user,
      cwd: folder,
      env: { PATH: `${checkout}:/usr/bin:/bin`, checkout },
      stdio: ["pipe", "pipe", "inherit"],
    });
    let hasStopped = false;
    t.after(() => hasStopped || (shell.kill(), stopWhatIsLeft(folder)));
    const lines = createInterface(shell.stdout);
    const run = (block) =>
      new Promise((resolve, reject) => {
        lines.on("line", (line) => line === "ran" && resolve());
        shell.once("exit", (code) => reject(new Error(`exit ${code} in:\n${block}`)));
        shell.stdin.write(`{\n${block}\n} </dev/null\necho ran\n`);
      });

    await run(start);
    const site = { url: `http://127.0.0.1:${ports[8090]}` };
    await loadDescription(site);
    const ann = new Caller(site, await new Caller(site).post("/guests"));
    const { id } = await ann.post("/matches", { opponent: "self" });
    for (const point of ["h8", "h9", "h10"]) await ann.post(`/matches/${id}/move`, { point });
    await run(restart);
    const { seq } = await ann.post(`/matches/${id}/move`, { point: "h11" });
    await run(stop);
    hasStopped = true;
    shell.stdin.end();
    await once(shell, "exit");

    const data = scratchDirectory();
    cpSync(join(folder, "site.db"), join(data, "gridhall.db"));
    const alone = await new Process({ data }).start();
    t.after(() => alone.stop());
    assert.equal((await new Caller(alone, ann).get(`/matches/${id}`)).seq, seq);
  },
);
