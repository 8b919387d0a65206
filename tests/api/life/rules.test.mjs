import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { scratchDirectory, serverFor } from "../../support/server.mjs";
import { exportedCells, pictureAfter, picturedCells } from "./cells.mjs";

/** Each cell goes to the next state, and the last becomes `last`. */
function counterRule(name, states, last) {
  const next = (state) => (state + 1 < states ? state + 1 : last);
  const rows = Array.from({ length: states - 1 }, (_, i) => `${i + 1},0,0,0,0,${next(i + 1)}`);
  const head = `@RULE ${name}\n@TABLE\nn_states:${states}\nneighborhood:vonNeumann\nsymmetries:none`;
  return `${head}\n${rows.join("\n")}\n@COLORS\n1 255 0 16\n`;
}

test("rule families in shared worlds", async (t) => {
  const folder = join(scratchDirectory(), "rules");
  mkdirSync(folder);
  writeFileSync(join(folder, "Shelved.rule"), counterRule("Shelved", 5, 1));
  const server = await serverFor(t, { flags: ["--rules", folder] });
  const [ann, eve] = [await server.guest("Ann"), await server.guest("Eve")];
  const create = async (args) => `/worlds/${(await ann.post("/worlds", args)).id}`;

  await t.test("each has frames, a past, removal, checkpoints and exports", async () => {
    const rules = [
      "LifeHistory",
      "B36/S23Super:T40,30",
      "WireWorld",
      "QuadLife:K40*,30",
      "JvN29",
      "R5,C0,M1,S34..58,B34..45,NM:T60,60",
      "R2,C3,S5-9,B6-7",
      "W110",
      "B2o/S2m34H",
      "B3/S23:S30",
    ];
    const stories = [];
    for (const rule of rules) {
      const seed = { rule, soup: { seed: 1, width: 16, height: 16, density: 0.5 } };
      const [path, untouched] = [await create(seed), await create(seed)];
      const { states } = await ann.post(`${path}/step`, { generations: 3 });
      await ann.post(`${untouched}/step`, { generations: 3 });
      await eve.post(`${path}/stamp`, { pattern: "5o$5o$5o!", x: 9, y: 9 });
      for (const each of [path, untouched]) {
        await ann.post(`${each}/edit`, {
          set: [
            [-12, -12, states - 1],
            [-11, -12],
          ],
        });
        await ann.post(`${each}/step`, { generations: 4 });
      }
      stories.push([rule, path, untouched, await exportedCells(ann, path)]);
    }
    await server.crashAndRestart();
    for (const [rule, path, untouched, cells] of stories) {
      assert.ok(cells.length, rule);
      assert.deepEqual(await exportedCells(ann, path), cells, rule);
      const frame = await fetch(
        `${server.url}/api/v1${path}/frame?x=-64&y=-64&width=128&height=128`,
      );
      assert.deepEqual(picturedCells(pictureAfter([await frame.arrayBuffer()])), cells, rule);
      for (const format of ["rle", "mc"]) {
        const copy = await create({ pattern: await ann.get(`${path}/export?format=${format}`) });
        assert.deepEqual(await exportedCells(ann, copy), cells, `${rule} as ${format}`);
      }
      await ann.post(`${path}/remove_edits`, { player: eve.player.id });
      for (const query of ["", "generation=5"])
        assert.deepEqual(
          await exportedCells(ann, path, query),
          await exportedCells(ann, untouched, query),
          rule,
        );
    }
  });

  await t.test("a table of 256 states is uploaded, with its colours", async () => {
    const rule_file = counterRule("Counter", 256, 1);
    const view = await ann.post("/worlds", { rule_file });
    assert.deepEqual(
      [view.rule, view.family, view.palette.length, view.palette[1].colour],
      ["Counter", "table", 256, "#ff0010"],
    );
    const path = `/worlds/${view.id}`;
    await eve.post(`${path}/edit`, { set: [[0, 0, 254]] });
    await eve.post(`${path}/stamp`, { pattern: "yO!", x: 5, y: 0 });
    await eve.refused(`${path}/edit`, { set: [[0, 0, 256]] }, 422);
    await ann.post(`${path}/step`);
    assert.deepEqual(await exportedCells(ann, path), ["0,0,255", "5,0,1"]);
    assert.equal((await ann.post(`${path}/rule`, { rule: "Counter:T20,20" })).space.kind, "torus");
    const { body, headers } = await ann.request("GET", `${path}/export?format=rule`);
    assert.equal(body, rule_file);
    assert.match(headers.get("content-disposition"), /"Counter\.rule"/);
    await ann.refused(`${path}/rule`, { rule: "B3/S23", rule_file }, 422, "invalid_field");
    await ann.refused("/worlds", { rule: "Counter" }, 422, "bad_rule");
  });

  await t.test(
    "a world keeps its rule, and its past its own, whatever the folder says",
    async () => {
      const { items } = await ann.get("/life/rules");
      assert.ok(items.some(({ name, is_built_in }) => name === "WireWorld" && is_built_in));
      assert.deepEqual(items.at(-1), { name: "Shelved", is_built_in: false });
      const path = await create({ pattern: "o!" });
      await ann.post(`${path}/rule`, { rule: "Shelved" });
      await eve.post(`${path}/edit`, { set: [[9, 9]] });
      await ann.post(`${path}/step`, { generations: 5 });
      await ann.post(`${path}/rule`, { rule_file: counterRule("Shelved", 5, 4) });
      await ann.post(`${path}/step`, { generations: 5 });
      writeFileSync(join(folder, "Shelved.rule"), counterRule("Shelved", 2, 0));
      await server.crashAndRestart();
      await ann.post(`${path}/remove_edits`, { player: eve.player.id });
      assert.deepEqual(await exportedCells(ann, path, "generation=4"), ["0,0,1"]);
      assert.deepEqual(await exportedCells(ann, path), ["0,0,4"]);
    },
  );

  await t.test("cells are marked and cleaned, which can be undone", async () => {
    const path = await create({ rule: "LifeHistory", pattern: "3A!" });
    await ann.post(`${path}/step`);
    const before = await exportedCells(ann, path);
    await eve.refused(`${path}/repaint`, { states: [[2, 0]] }, 403, "erase_too_large");
    await ann.refused(`${path}/repaint`, { states: [[0, 7]] }, 422, "invalid_field");
    await eve.post(`${path}/repaint`, { states: [[1, 3]], x: 0, y: 0, width: 9, height: 9 });
    await ann.post(`${path}/repaint`, { states: [[2, 0]] });
    assert.deepEqual(await exportedCells(ann, path), ["1,-1,1", "1,0,3", "1,1,3"]);
    await eve.post(`${path}/undo`);
    assert.deepEqual(await exportedCells(ann, path), ["1,-1,1", "1,0,1", "1,1,1"]);
    await ann.post(`${path}/undo`);
    assert.deepEqual(await exportedCells(ann, path), before);
  });

  await t.test("a stamp across a glued edge comes in at the other side", async () => {
    const cases = [
      ["T10,10", ["-5,-4,1", "4,-4,1"]],
      ["M10,10", ["-5,3,1", "4,-4,1"]],
      ["P10,10", ["4,-4,1"]],
    ];
    for (const [space, cells] of cases) {
      const path = await create({ rule: `B3/S23:${space}` });
      await eve.post(`${path}/stamp`, { pattern: "2o!", x: 4, y: -4 });
      assert.deepEqual(await exportedCells(ann, path), cells, space);
    }
    const path = await create({ rule: "B3/S23:T10,10" });
    await eve.refused(`${path}/stamp`, { pattern: "11o!", x: 0, y: 0 }, 422, "out_of_range");
  });

  await t.test("a file's credits are kept, exported and inherited", async () => {
    const head = "#N Glider\n#O Richard Guy, Café\n#C Found in 1969.\n";
    const pattern = `${head}x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!\n`;
    const pattern_base64 = Buffer.from(pattern, "latin1").toString("base64");
    const path = await create({ pattern_base64, encoding: "windows-1252" });
    await server.crashAndRestart();
    const view = await eve.get(path);
    const credits = { name: "Glider", author: "Richard Guy, Café", comments: "Found in 1969." };
    assert.deepEqual([view.name, view.credits], ["Glider", credits]);
    assert.deepEqual(
      view.left_out.map(({ code }) => code),
      ["more_patterns"],
    );
    assert.ok((await eve.get(`${path}/export`)).includes(head));
    assert.deepEqual((await eve.post("/worlds", { fork: { world: view.id } })).credits, credits);
    const evolved = await eve.post("/life/evolve", { pattern_base64 });
    assert.ok(evolved.left_out.some(({ code }) => code === "bad_bytes"));
    const { reply } = await eve.post(`${path}/stamp`, { pattern, x: 9, y: 9 });
    assert.deepEqual(
      reply.left_out.map(({ code }) => code),
      ["more_patterns", "credits"],
    );
  });
});
