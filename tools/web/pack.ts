/** Bundles the client and the API description into the pack that server/net/assets.c reads. */
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { describeApi } from "./openapi";
import { sections } from "../../web/src/app/sections";

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".webmanifest": "application/manifest+json",
};

const files = new Map<string, Uint8Array>();

/** Adds the files of one program, and returns the HTML that starts it. */
function bundle(name: string, entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: { [name]: entry },
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: ["es2020", "safari15"],
    entryNames: "[name]-[hash]",
    outdir: "/assets",
    write: false,
  });
  for (const { path, contents } of outputFiles) files.set(path, contents);
  return readFileSync("web/static/index.html", "utf8").replace(/main\.(js|css)/g, (link) => {
    const file = outputFiles.find(
      ({ path }) => basename(path).startsWith(`${name}-`) && extname(path) === extname(link),
    );
    if (!file) throw new Error(`the bundle has no ${link}`);
    return file.path.slice(1);
  });
}

const shells = {
  main: bundle("main", "web/src/main.tsx"),
  embed: bundle("embed", "web/src/embed/main.tsx"),
};
for (const name of readdirSync("web/static")) {
  if (name !== "index.html") files.set(`/${name}`, readFileSync(`web/static/${name}`));
}
files.set("/openapi.json", Buffer.from(describeApi()));

const index: Record<string, object> = {};
const parts: Uint8Array[] = [];
let start = 0;
for (const [path, bytes] of files) {
  const zipped = gzipSync(bytes, { level: 9 });
  index[path] = {
    type: TYPES[extname(path)] ?? "application/octet-stream",
    etag: createHash("sha256").update(bytes).digest("hex").slice(0, 16),
    immutable: path.startsWith("/assets/"),
    start,
    size: bytes.length,
    gzip_size: zipped.length,
  };
  parts.push(bytes, zipped);
  start += bytes.length + zipped.length;
}
const header = Buffer.from(JSON.stringify({ files: index, shells, pages: sections }) + "\n");
writeFileSync(process.argv[2] ?? "web.pack", Buffer.concat([header, ...parts]));
