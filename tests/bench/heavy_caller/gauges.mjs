// What the server's process has used, from /proc and its directory.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const proc = (server, file) => readFileSync(`/proc/${server.child.pid}/${file}`, "utf8");
export const tenths = (value) => Number(value.toFixed(1));

export const peakMb = (server) => tenths(/VmHWM:\s*(\d+)/.exec(proc(server, "status"))[1] / 1024);

const threadMs = (server, thread) => proc(server, `task/${thread}/schedstat`).split(" ")[0] / 1e6;

/** The processor time of the loop's thread. */
export const loopMs = (server) => threadMs(server, server.child.pid);

/** The processor time of all threads. */
export const processorMs = (server) =>
  readdirSync(`/proc/${server.child.pid}/task`).reduce((sum, id) => sum + threadMs(server, id), 0);

/** Stops the server, which folds SQLite's log into the database, and starts it again. */
export async function diskMb(server) {
  await server.stop();
  const sizes = readdirSync(server.data).map((name) => statSync(join(server.data, name)).size);
  await server.start();
  return tenths(sizes.reduce((sum, size) => sum + size) / 2 ** 20);
}
