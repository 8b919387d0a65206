// The workloads. The soups are made here; the other patterns come with Golly.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const GOLLY_PATTERNS = "/usr/share/golly/Patterns";
export const GOLLY_RULES = "/usr/share/golly/Rules/";
const SEED = 1;
const RUNS_PER_LINE = 32;

/** Row y is the start of SHAKE-128("SEED:name:y"), with the most significant bit leftmost. */
function soupAsRle(name, side, rule) {
  const [dead, live] = rule.split("/").length !== 2 ? ".A" : "bo";
  const runs = [];
  for (let y = 0; y < side; y++) {
    const bytes = createHash("shake128", { outputLength: side / 8 })
      .update(`${SEED}:${name}:${y}`)
      .digest();
    const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
    for (const run of bits.slice(0, bits.lastIndexOf("1") + 1).match(/0+|1+/g) ?? []) {
      runs.push(`${run.length > 1 ? run.length : ""}${run[0] === "1" ? live : dead}`);
    }
    runs.push(y < side - 1 ? "$" : "!");
  }
  const lines = [`x = ${side}, y = ${side}, rule = ${rule}`];
  for (let i = 0; i < runs.length; i += RUNS_PER_LINE) {
    lines.push(runs.slice(i, i + RUNS_PER_LINE).join(""));
  }
  return `${lines.join("\n")}\n`;
}

const soup = (name, side, rule) => ({
  name: `${side}² soup, ${rule}`,
  isSteppedSingly: rule.includes(":"),
  create(directory) {
    const path = join(directory, "soup.rle");
    writeFileSync(path, soupAsRle(name, side, rule));
    return path;
  },
});

const golly = (path) => ({ name: basename(path), create: () => join(GOLLY_PATTERNS, path) });

const range = (file) => ({ ...golly(`Larger-than-Life/${file}`), isSteppedSingly: true });

/** Each kind names the engine that we force, and the algorithms of which Golly gets its best. */
const kinds = {
  torus: ["tiles", "QuickLife"],
  plane: ["tiles", "QuickLife"],
  generations: ["tiles", "Generations"],
  hashlife: ["hashlife", "HashLife"],
  history: ["tiles", "Super", "RuleLoader"],
  table: ["hashlife", "RuleLoader"],
  range: ["tiles", "Larger than Life"],
};

export const workloads = [
  ["torus", soup("torus2048", 2048, "B3/S23:T2048,2048"), 500, 225887],
  ["plane", soup("soup1024", 1024, "B3/S23"), 5000, 37142],
  ["plane", soup("daynight1024", 1024, "B3678/S34678"), 5000, 401354],
  ["plane", soup("torus2048", 2048, "B36/S23"), 5000, 85746],
  ["plane", golly("Life/Methuselahs/lidka-predecessor.rle"), 200000, 1623],
  ["plane", golly("Life/Breeders/breeder.lif"), 6000, 56299],
  ["generations", soup("brain256", 256, "/2/3:T256,256"), 1000, 3786],
  ["hashlife", golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 2 ** 30, 36606],
  ["hashlife", golly("HashLife/metapixel-galaxy.mc.gz"), 2 ** 30, 6621507],
  ["hashlife", golly("HashLife/metacatacryst.mc"), 2 ** 30, 6493591742],
  ["history", soup("history256", 256, "LifeHistory"), 2048, 111504],
  ["table", golly("WireWorld/primes.mc"), 2 ** 19, 62037],
  ["table", golly("Loops/Evoloop.rle"), 2 ** 13, 72638],
  ["table", golly("Loops/Langtons-Loops.rle"), 2 ** 16, 29872498],
  ["range", range("Globe.mcl"), 10000, 14567],
  ["range", range("GunCollection.rle"), 3000, 3921],
  ["range", range("R100-alien-bug.rle"), 3000, 18266],
].map(([kind, source, generations, population], index) => ({
  ...source,
  row: index + 1,
  kind,
  engine: kinds[kind][0],
  algorithms: kinds[kind].slice(1),
  generations,
  population: String(population),
}));
