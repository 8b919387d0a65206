/** What a setter has written so far, and its form on the wire. A manuscript is never mutated. */
import type { ListItem, RoomView } from "../../net/types";
import { BLOCK, cellAt, lettersOf, placeOf, rowsOf, type Strip } from "../grid/strip";
import type { Cell, Entry } from "../types";

export type Direction = Entry["direction"];

export interface Wording {
  clue: string;
  enumeration: string;
  /** The answer that the clue was written for, or "" if that was not whole. */
  cluedAnswer: string;
}

export interface Slot extends Wording {
  number: number;
  direction: Direction;
  path: number[];
  loops: boolean;
}

export interface Details {
  title: string;
  author: string;
  language: string;
  /** The text of the setter's own word list. */
  words: string;
}

export interface Manuscript extends Strip, Details {
  letters: string[];
  /** One for each run and bent path, in the order of the clues. */
  slots: Slot[];
}

export interface WireEntry {
  number: number;
  direction: Direction;
  cells: Cell[];
  loops: boolean;
  clue: string;
  enumeration?: string;
  clued_answer?: string;
}

export interface WireGrid {
  rows: string[];
  entries: WireEntry[];
}

export type Content = Details & WireGrid;

export interface Edition {
  id: string;
  revision: number;
  at_ms: number;
}

export interface DraftView extends RoomView, Content {
  revision: number;
  writer: string;
  published: Edition[];
}

export interface DraftItem extends ListItem, Strip {
  title: string;
  pattern: string[];
  entry_count: number;
  clue_count: number;
}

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
  const { title, author, language, words, rows, entries } = content;
  const letters = lettersOf(rows);
  const strip = { length: letters.length / rows.length, width: rows.length };
  const slots = entries.map((entry) => {
    const { number, direction, loops, clue, enumeration = "", clued_answer = "" } = entry;
    const path = entry.cells.map((place) => cellAt(strip, place));
    const slot = { number, direction, path, loops, clue, enumeration, cluedAnswer: clued_answer };
    return clue && !clued_answer ? { ...slot, cluedAnswer: answerOf(letters, slot) } : slot;
  });
  return { ...strip, title, author, language, words, letters, slots };
}

/** As the services that judge and fill a grid take it. */
export function gridOf(manuscript: Manuscript): WireGrid {
  const entries = manuscript.slots.map(({ number, direction, path, loops, clue, enumeration }) => {
    const cells = path.map((cell) => placeOf(manuscript, cell));
    return { number, direction, cells, loops, clue: clue.trim(), enumeration };
  });
  return { rows: rowsOf(manuscript, manuscript.letters), entries };
}

export function contentOf(manuscript: Manuscript): Content {
  const { title, author, language, words, slots } = manuscript;
  const { rows, entries } = gridOf(manuscript);
  const clued = entries.map((entry, i) => ({ ...entry, clued_answer: slots[i]?.cluedAnswer }));
  return { title, author, language, words, rows, entries: clued };
}

/** The request's fields that say which words may go in. */
export function vocabularyOf({ language, words }: Details): object {
  return { language, words: words.trim() ? words : undefined };
}
