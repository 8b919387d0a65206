// Data of every released format opens whole, and can be played on.
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertFixtureOpens, FORMATS, fixtureFile } from "../../support/fixture.mjs";
import { scratchDirectory, serverFor } from "../../support/server.mjs";

for (const format of FORMATS) {
  for (const source of ["snapshots", "the log alone"]) {
    test(`${format} opens from ${source}`, async (t) => {
      const data = scratchDirectory();
      copyFileSync(fixtureFile(format), join(data, "gridhall.db"));
      if (source !== "snapshots")
        execFileSync("sqlite3", [join(data, "gridhall.db"), "DELETE FROM snapshots"]);
      await assertFixtureOpens(format, await serverFor(t, { data }));
    });
  }
}
