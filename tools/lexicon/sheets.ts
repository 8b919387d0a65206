/** Reads our own clue sheets: text files whose lines are `answer|clue|another clue`. */
import { readdirSync, readFileSync } from "node:fs";

export interface SheetLine {
  /** The file and the line number, for messages. */
  place: string;
  spelling: string;
  clues: string[];
  /** Set by a line such as `level 2` for the rest of its file. */
  level: number | undefined;
}

/** The lines of a text file, trimmed, with a comment line (`#`) left blank. */
export function readLines(path: string): string[] {
  const lines = readFileSync(path, "utf8").split(/\r\n?|\n/);
  return lines.map((line) => line.replace(/\s+/g, " ").trim().replace(/^#.*/, "").normalize());
}

/** Reports a fault and makes the build fail, but carries on so that one run lists them all. */
export function refuse(place: string, reason: string): void {
  console.error(`${place}: ${reason}`);
  process.exitCode = 1;
}

function readSheet(path: string): SheetLine[] {
  const lines: SheetLine[] = [];
  let level: number | undefined;
  for (const [index, text] of readLines(path).entries()) {
    if (!text) continue;
    const place = `${path}:${index + 1}`;
    const [spelling = "", ...clues] = text.split("|").map((field) => field.trim());
    if (/^level [1-4]$/.test(text)) level = Number(text.at(-1));
    else if (/[\0\uFFFD]/.test(text)) refuse(place, "the file is not UTF-8");
    else if (!clues.length || clues.includes("")) refuse(place, "expected answer|clue");
    else lines.push({ place, spelling, clues, level });
  }
  return lines;
}

/** Every line of every sheet in `folder`, in the order of the files' names. */
export function readSheets(folder: string): SheetLine[] {
  const directory = `tools/lexicon/${folder}`;
  const names = readdirSync(directory).filter((name) => name.endsWith(".txt"));
  return names.sort().flatMap((name) => readSheet(`${directory}/${name}`));
}
