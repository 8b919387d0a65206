/**
 * Writes the glossary: WordNet's senses of each word, technical ones too, for a setter to pick a
 * clue from. A line has an answer and its definitions between tabs, and lines are sorted by answer.
 */
import { writeFileSync } from "node:fs";
import { hasBarredUsage } from "./derive";
import { capitalized } from "./inflect";
import { leakIn } from "./leaks";
import { offenceIn } from "./offensive";
import { wordLevels } from "./scowl";
import { answerOf } from "./table";
import { irregularForms, meaningOf, PARTS, sensesOf, wordsOf, type Sense } from "./wordnet";

const MOST_SENSES = 4;
const LONGEST_DEFINITION = 200;

function clueFor(word: string, sense: Sense): string | undefined {
  const meaning = meaningOf(sense);
  if (hasBarredUsage(meaning)) return undefined;
  const clue = meaning.definition
    .replace(/ ?\([^()]*\)/g, "")
    .replace(/[;:].*/, "")
    .trim();
  const isFair =
    clue && clue.length <= LONGEST_DEFINITION && !leakIn(clue, word) && !offenceIn(clue);
  return isFair ? capitalized(clue) : undefined;
}

function cluesFor(word: string): string[] {
  // The first sense of each part of speech comes before any second one.
  const senses = PARTS.flatMap((part) => sensesOf(word, part)).sort((a, b) => a.rank - b.rank);
  const clues = new Set<string>();
  for (const sense of senses) {
    const clue = clues.size < MOST_SENSES && clueFor(word, sense);
    if (clue) clues.add(clue);
  }
  return [...clues];
}

const glossary = new Map<string, string[]>();
function add(word: string, clues: string[]): void {
  const answer = answerOf(word);
  if (clues.length && !glossary.has(answer) && !offenceIn(word)) glossary.set(answer, clues);
}

const words = PARTS.flatMap((part) => [...wordsOf(part)]).filter((it) => /^[a-z]{3,}$/.test(it));
for (const word of new Set(words)) add(word, cluesFor(word));
// Nouns of two everyday words, such as "food chain".
for (const phrase of wordsOf("noun")) {
  const parts = phrase.split(" ");
  if (parts.length === 2 && parts.every((it) => (wordLevels.get(it) ?? Infinity) <= 2))
    add(phrase, cluesFor(phrase));
}
for (const [base, forms] of irregularForms.noun) {
  const clues = (glossary.get(answerOf(base)) ?? []).map((clue) => `${clue} (plural)`);
  for (const form of forms) if (/^[a-z]{3,}$/.test(form)) add(form, clues);
}

const lines = Array.from(glossary, ([answer, clues]) => [answer, ...clues].join("\t"));
const text = lines.sort().join("\n") + "\n";
const path = process.argv[2];
if (path) writeFileSync(path, text);
else process.stdout.write(text);
