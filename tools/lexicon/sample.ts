/**
 * Prints clues of hard puzzles for a reader to solve blind, or with `key` their answers.
 * The same seed and binary give the same sample.
 */
import { execFileSync } from "node:child_process";

interface PuzzleEntry {
  answer: string;
  clue: string;
  enumeration?: string;
}

const SAMPLE_SIZE = 100;
/** The daily's size, so that the sample has the daily's mix of answers. */
const HARD_PUZZLE = "crossword generate --length 17 --width 7 --difficulty hard".split(" ");

/** Every entry of one puzzle after another, so that nothing is chosen; but no answer twice. */
function sample(binary: string, seed: string): PuzzleEntry[] {
  const byAnswer = new Map<string, PuzzleEntry>();
  for (let number = 1; byAnswer.size < SAMPLE_SIZE; number++) {
    const json = execFileSync(binary, [...HARD_PUZZLE, "--seed", `${seed}-${number}`]).toString();
    const { entries } = JSON.parse(json) as { entries: PuzzleEntry[] };
    for (const entry of entries) byAnswer.set(entry.answer, entry);
  }
  return [...byAnswer.values()].slice(0, SAMPLE_SIZE);
}

const [binary, seed, wanted = "clues"] = process.argv.slice(2);
if (!binary || !seed || !["clues", "key"].includes(wanted)) {
  console.error("usage: tools/run tools/lexicon/sample.ts BINARY SEED [clues|key]");
  process.exit(2);
}
for (const [index, { answer, clue, enumeration }] of sample(binary, seed).entries()) {
  const line = wanted === "key" ? answer : `${clue} (${enumeration ?? answer.length})`;
  console.log(`${index + 1}. ${line}`);
}
