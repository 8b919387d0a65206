/** Writes the English table (see table.ts): our plain clues, WordNet's, and our hard ones. */
import { type Derived, deriveClues } from "./derive";
import { inflectionsOf, unmarked } from "./inflect";
import { leakIn } from "./leaks";
import { offenceIn } from "./offensive";
import { wordLevels } from "./scowl";
import { readSheets, refuse, type SheetLine } from "./sheets";
import { answerOf, type Entry, lengthsOf, LONGEST_ANSWER, LONGEST_CLUE, writeTable } from "./table";
import { canBe, PARTS, sensesOf, wordsOf } from "./wordnet";

const RAREST = 4;
/** We write clues only for answers that most solvers know, whatever SCOWL makes of them. */
const OWN_LEVEL = 2;
/** WordNet lists pieces of sentences, such as "shine at" and "be given", that make poor answers. */
const FRAGMENT = /^(be|if) | (a|an|the|at|to|of|for|from|with|into|upon|by)$|^\w+ (in|on) (in|on)$/;

const entries = new Map<string, Entry>();
const ownLines = readSheets("english");
const ownSpellings = new Set(ownLines.map((line) => line.spelling));

function fits(spelling: string): boolean {
  const { length } = answerOf(spelling);
  return length >= 3 && length <= LONGEST_ANSWER && /^[a-z]+([ '-]+[a-z]+)*$/i.test(spelling);
}

function newEntry(spelling: string, level: number): Entry {
  const answer = answerOf(spelling);
  const entry = { answer, level, lengths: lengthsOf(spelling), ownClues: [], derivedClues: [] };
  entries.set(answer, entry);
  return entry;
}

function faultIn(spelling: string, clue: string): string | undefined {
  if (clue.length > LONGEST_CLUE) return `a clue may have ${LONGEST_CLUE} characters at most`;
  const offence = offenceIn(`${spelling} ${clue}`);
  if (offence) return `"${offence}" is on the list of offensive words`;
  const leak = leakIn(clue, spelling);
  return leak && `"${leak}" gives away "${spelling}"`;
}

function addOwnLine({ place, spelling, clues, level }: SheetLine): void {
  if (!fits(spelling)) {
    refuse(place, `"${spelling}" must have 3 to ${LONGEST_ANSWER} letters from a to z`);
    return;
  }
  if (entries.has(answerOf(spelling))) refuse(place, `"${spelling}" already has a line`);
  const usual = Math.min(wordLevels.get(spelling) ?? OWN_LEVEL, OWN_LEVEL);
  const entry = newEntry(spelling, level ?? usual);
  for (const clue of clues.map(unmarked)) {
    const fault = faultIn(spelling, clue);
    if (fault) refuse(place, fault);
    entry.ownClues.push(clue);
  }
}

function addOwnInflections({ spelling, clues, level = OWN_LEVEL }: SheetLine): void {
  for (const [form, clue] of clues.flatMap((marked) => inflectionsOf(spelling, marked))) {
    if (!fits(form) || ownSpellings.has(form) || faultIn(form, clue)) continue;
    const listed = wordLevels.get(form) ?? RAREST;
    const entry =
      entries.get(answerOf(form)) ?? newEntry(form, Math.max(level, listed === RAREST ? 3 : 1));
    if (!entry.lengths && !entry.ownClues.includes(clue)) entry.ownClues.push(clue);
  }
}

/** An answer that has a clue keeps it: ours beat WordNet's, and a word beats an inflection. */
function addDerived(spelling: string, clue: string, level: number): void {
  if (!fits(spelling) || entries.has(answerOf(spelling)) || faultIn(spelling, clue)) return;
  newEntry(spelling, Math.min(level, RAREST)).derivedClues.push(clue);
}

function levelOf(word: string, { isMainSense }: Derived): number {
  return (wordLevels.get(word) ?? RAREST) + (isMainSense ? 0 : 1);
}

function addWords(): void {
  const derived = [...wordLevels.keys()]
    .filter((word) => PARTS.some((part) => canBe(word, part)) && !offenceIn(word))
    .map((word) => [word, deriveClues(word)] as const);
  const addInflections = (wanted: (sense: Derived) => boolean): void => {
    for (const [word, senses] of derived) {
      for (const sense of senses.filter(wanted)) {
        for (const [form, clue] of inflectionsOf(word, sense.pattern)) {
          addDerived(form, clue, Math.max(levelOf(word, sense), levelOf(form, sense)));
        }
      }
    }
  };
  const addBases = (wanted: (sense: Derived) => boolean): void => {
    for (const [word, [sense]] of derived) {
      if (sense && wanted(sense)) addDerived(word, unmarked(sense.clue), levelOf(word, sense));
    }
  };
  // In this order, RUNS comes from the verb before WordNet's rare noun "runs" is considered.
  for (const wanted of [(sense: Derived) => sense.uses > 0, () => true]) {
    addBases(wanted);
    addInflections(wanted);
  }
}

/** Phrases of everyday words. Nouns that the tagged texts hardly use are mostly terms of trade. */
function addPhrases(): void {
  for (const part of PARTS) {
    for (const phrase of wordsOf(part)) {
      if (!/[ -]/.test(phrase)) continue;
      const words = phrase.split(/[ -]/);

      const rarest = Math.max(...words.map((word) => wordLevels.get(word) ?? RAREST));
      if (rarest > 3 || FRAGMENT.test(phrase)) continue;
      const uses = sensesOf(phrase, part)[0]?.uses ?? 0;
      if (part === "noun" ? uses < 2 : uses === 0 && rarest > 2) continue;
      const [sense] = deriveClues(phrase);
      if (sense) addDerived(phrase, unmarked(sense.clue), uses > 2 ? 3 : RAREST);
    }
  }
}

function addHardLine({ place, spelling, clues: [clue = "", ...others] }: SheetLine): void {
  const entry = entries.get(answerOf(spelling));
  if (!entry) {
    refuse(place, `"${spelling}" needs a plain clue first`);
    return;
  }
  if (entry.hardClue || others.length) refuse(place, `"${spelling}" may have one hard clue only`);
  entry.hardClue = unmarked(clue);
  if (entry.ownClues.includes(entry.hardClue)) refuse(place, "this is also a plain clue");
  const fault = faultIn(spelling, entry.hardClue);
  if (fault) refuse(place, fault);
}

/** Hard clues add no answers, and a form that has a line of its own keeps that. */
function addHardInflections({ spelling, clues: [marked = ""] }: SheetLine): void {
  for (const [form, clue] of inflectionsOf(spelling, marked)) {
    const entry = entries.get(answerOf(form));
    if (!entry || entry.lengths || entry.ownClues.includes(clue) || faultIn(form, clue)) continue;
    entry.hardClue ??= clue;
  }
}

ownLines.forEach(addOwnLine);
ownLines.forEach(addOwnInflections);
addWords();
addPhrases();
const hardLines = readSheets("hard");
hardLines.forEach(addHardLine);
hardLines.forEach(addHardInflections);
if (!process.exitCode) writeTable(entries.values());
