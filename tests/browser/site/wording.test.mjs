// Reads the sources, so it finds the errors that no test provokes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { root } from "../../support/server.mjs";

/** What these refuse is printed on a terminal. */
const TERMINAL_FILES =
  /^server\/(bot|bus|cli|gomocup|games\/life\/cells\/rule_folder|net\/(listener|tls)|runtime\/ranges|store\/(directory|maintenance|migrate|postgres|transfer))\b/;

/** Faults in the form of a request, which a page cannot commit. */
const PROTOCOL_CODES = [
  ...["bad_json", "bad_length", "bad_message", "bad_method", "bad_upgrade", "key_reused"],
  ...[
    "bad_chunk",
    "pipelined_body",
    "bad_coding",
    "bad_host",
    "too_deep",
    "unknown_op",
    "upgrade_required",
  ],
];

/** A code follows its kind, or `err` in a macro that supplies the kind. */
const CODE =
  /(?:\bERR_[A-Z_]+|\b(?:REFUSE|record_refuse)\([\w>-]+),\s*(?:[^",;]+\? "(\w+)"\s*: )?"(\w+)"/g;

function sources(directory, extension) {
  return readdirSync(join(root, directory), { recursive: true })
    .filter((name) => extension.test(name))
    .map((name) => join(directory, name))
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
}

test("every error that the server can send has a Chinese text", () => {
  const worded = sources("web/src", /\.ts$/).flatMap(({ text }) =>
    [...text.matchAll(/"error\.(\w+)":\s*"[^"]*\p{Script=Han}/gu)].map(([, code]) => code),
  );
  const known = new Set([...worded, ...PROTOCOL_CODES]);
  const sent = [...sources("server", /\.[ch]$/), ...sources("engine", /\.[ch]$/)]
    .filter(({ path }) => !TERMINAL_FILES.test(path))
    .flatMap(({ path, text }) =>
      [...text.matchAll(CODE)].flatMap(([, ...codes]) => codes.map((code) => ({ path, code }))),
    )
    .filter(({ code }) => code);
  for (const code of ["invalid_field", "forbidden_move", "unknown_command", "wrong_password"]) {
    assert.ok(
      sent.some((it) => it.code === code),
      `the search misses ${code}`,
    );
  }
  const missing = sent.filter(({ code }) => !known.has(code));
  assert.deepEqual([...new Set(missing.map(({ path, code }) => `${code} in ${path}`))], []);
});
