/** What a setter has written so far, and its form on the wire. A manuscript is never mutated. */
import type { Schemas } from "../../net/types";
import { BLOCK, cellAt, lettersOf, placeOf, rebusOf, rowsOf, type Strip } from "../grid/strip";
import type { Entry, Topology, Trimmings } from "../types";

type Draft = Schemas["Draft"];

export type Direction = Entry["direction"];

export interface Wording {
  clue: string;
  enumeration: string;
  /** The answer that the clue was written for, or "" if that was not whole. */
  cluedAnswer: string;
  /** The clue came from a word list, and is not the setter's work. */
  isBuiltIn?: boolean;
}

export interface Slot extends Wording, Pick<Entry, "label" | "list"> {
  number: number;
  direction: Direction;
  path: number[];
  loops: boolean;
}

export type Details = Required<Pick<Draft, "title" | "author" | "language" | "words">> &
  Pick<Draft, "words_format">;

export interface Manuscript extends Strip, Trimmings, Details {
  letters: string[];
  /** One for each run and bent path, in the order of the clues. */
  slots: Slot[];
}

export type WireEntry = Schemas["ManuscriptEntry"] &
  Required<Pick<Schemas["CrosswordDraftEntry"], "number" | "direction" | "loops" | "clue">>;

export type WireGrid = Trimmings &
  Pick<Draft, "rebus"> & { topology?: Topology; rows: string[]; entries: WireEntry[] };

export type Content = Details & WireGrid;

export type Edition = DraftView["published"][number];

export type DraftView = Omit<Draft, "entries"> &
  Content &
  Required<Pick<Draft, "revision" | "writer" | "published">>;

export type DraftItem = Schemas["ListedDraft"];

/** With "·" for an empty cell. */
export function patternOf(letters: readonly string[], { path }: Slot): string {
  return path.map((cell) => letters[cell] || "·").join("");
}

/** "" unless every cell has a letter. */
export function answerOf(letters: readonly string[], slot: Slot): string {
  return slot.path.every((cell) => letters[cell]) ? patternOf(letters, slot) : "";
}

export function hasStaleClue(letters: readonly string[], slot: Slot): boolean {
  const answer = answerOf(letters, slot);
  return Boolean(slot.clue && slot.cluedAnswer && answer) && answer !== slot.cluedAnswer;
}

export function hasWrongLengths({ enumeration, path }: Slot): boolean {
  const total = enumeration.split(/\D/).reduce((sum, part) => sum + Number(part), 0);
  const isWellFormed = /^[1-9]\d*([-,' ][1-9]\d*)*$/.test(enumeration);
  return enumeration !== "" && (!isWellFormed || total !== path.length);
}

export function countOpen(letters: readonly string[]): { open: number; empty: number } {
  const open = letters.filter((letter) => letter !== BLOCK);
  return { open: open.length, empty: open.filter((letter) => !letter).length };
}

/** What the server takes as one line. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu, " ");
}

export function manuscriptOf(content: Content): Manuscript {
  const { title, author, language, words, words_format, rows, rebus, entries } = content;
  const { topology = "mobius", styles = {}, variety = false, labels = [] } = content;
  const letters = lettersOf(rows, rebus);
  const strip = { length: letters.length / rows.length, width: rows.length, topology };
  const slots = entries.map((entry): Slot => {
    const { number, direction, loops, label, list, clue, enumeration = "" } = entry;
    const path = entry.cells.map((place) => cellAt(strip, place));
    const wording = {
      clue,
      enumeration,
      cluedAnswer: entry.clued_answer ?? "",
      isBuiltIn: entry.built_in,
    };
    const slot = { number, direction, path, loops, label, list, ...wording };
    return clue && !slot.cluedAnswer ? { ...slot, cluedAnswer: answerOf(letters, slot) } : slot;
  });
  return {
    ...strip,
    styles,
    variety,
    labels,
    title,
    author,
    language,
    words,
    words_format,
    letters,
    slots,
  };
}

/** As the services that judge and fill a grid take it. */
export function gridOf(manuscript: Manuscript): WireGrid {
  const { topology, styles, variety, labels, letters } = manuscript;
  const entries = manuscript.slots.map(
    ({ number, direction, path, loops, label, list, clue, enumeration }) => {
      const cells = path.map((cell) => placeOf(manuscript, cell));
      return { number, direction, cells, loops, label, list, clue: clue.trim(), enumeration };
    },
  );
  const [rows, rebus] = [rowsOf(manuscript, letters), rebusOf(manuscript, letters)];
  return { topology, rows, rebus, styles, variety, labels, entries };
}

export function contentOf(manuscript: Manuscript): Content {
  const { title, author, language, words, words_format, slots } = manuscript;
  const grid = gridOf(manuscript);
  const entries = grid.entries.map((entry, i) => ({
    ...entry,
    clued_answer: slots[i]?.cluedAnswer,
    built_in: slots[i]?.isBuiltIn || undefined,
  }));
  return { title, author, language, words, words_format, ...grid, entries };
}

/** The request's fields that say which words may go in. */
export function vocabularyOf({ language, words, words_format }: Details): object {
  return { language, words: words.trim() ? words : undefined, words_format };
}
