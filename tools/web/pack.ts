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
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".webmanifest": "application/manifest+json",
};

const files = new Map<string, Uint8Array>();
const bundle = buildSync({
  entryPoints: ["web/src/main.tsx"],
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["es2020", "safari15"],
  entryNames: "[name]-[hash]",
  outdir: "/assets",
  write: false,
});
for (const { path, contents } of bundle.outputFiles) files.set(path, contents);
for (const name of readdirSync("web/static")) {
  files.set(`/${name}`, readFileSync(`web/static/${name}`));
}

const page = readFileSync("web/static/index.html", "utf8").replace(/main\.(js|css)/g, (name) => {
  const path = [...files.keys()].find(
    (each) => basename(each).startsWith("main-") && extname(each) === extname(name),
  );
  if (!path) throw new Error(`the bundle has no ${name}`);
  return path.slice(1);
});
files.set("/index.html", Buffer.from(page));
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
const header = Buffer.from(JSON.stringify({ files: index, pages: sections }) + "\n");
writeFileSync(process.argv[2] ?? "web.pack", Buffer.concat([header, ...parts]));
