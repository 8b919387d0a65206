/**
 * The table that the server embeds, one for each language.
 *
 * Each line has, between tabs: the answer in capitals; its level, from 1 (everyday) to 4 (rare);
 * the lengths of a phrase's words such as "4,2-3", or nothing; how many of its plain clues are our
 * own; the clue for hard puzzles, or nothing; and then its plain clues, our own first. Lines are
 * sorted by answer.
 */
import { writeFileSync } from "node:fs";

export interface Entry {
  answer: string;
  level: number;
  lengths: string;
  ownClues: string[];
  derivedClues: string[];
  hardClue?: string;
}

/** The most cells that an answer may take. */
export const LONGEST_ANSWER = 32;
/** The most characters in a clue, so that it fits above the keyboard of a phone. */
export const LONGEST_CLUE = 70;

/** What goes in the cells: "o'clock" gives "OCLOCK". */
export function answerOf(spelling: string): string {
  return spelling.replace(/\P{L}/gu, "").toUpperCase();
}

/** "rock-and-roll star" gives "4-3-4,4", and a single word gives nothing. */
export function lengthsOf(spelling: string): string {
  if (!/[ ，-]/.test(spelling)) return "";
  return spelling.replace(/[^ ，-]+/g, (word) => `${answerOf(word).length}`).replace(/[ ，]/g, ",");
}

/** Writes to the file that the command line names, or else to standard output. */
export function writeTable(entries: Iterable<Entry>): void {
  const rows = Array.from(entries, ({ answer, level, lengths, hardClue, ...clues }) =>
    [answer, level, lengths, clues.ownClues.length, hardClue ?? ""]
      .concat(clues.ownClues, clues.derivedClues)
      .join("\t"),
  );
  const text = rows.sort().join("\n") + "\n";
  const path = process.argv[2];
  if (path) writeFileSync(path, text);
  else process.stdout.write(text);
}
