/** Where the cursor goes. Pure functions. */
import type { Square } from "../grid/signs";
import { cellAt, neighbour, wayBetween, type Strip, type Way } from "../grid/strip";
import type { Entry, Trimmings } from "../types";

export const DIRECTIONS = ["across", "down", "bent"] as const;

export interface Word extends Entry {
  /** Its place in the puzzle's `words`. */
  id: number;
  path: number[];
}

export interface Puzzle extends Strip, Trimmings {
  /** In the order of the clues. */
  words: Word[];
}

export interface Cursor {
  word: Word;
  index: number;
}

export function puzzleOf(sheet: Strip & Trimmings & { entries: Entry[] }): Puzzle {
  const { length, width, topology, styles, variety, labels, entries } = sheet;
  const rank = ({ direction }: Entry): number => (variety ? 0 : DIRECTIONS.indexOf(direction));
  const words = [...entries]
    .sort((a, b) => rank(a) - rank(b) || a.number - b.number)
    .map((entry, id) => ({
      ...entry,
      id,
      path: entry.cells.map((place) => cellAt({ length, width }, place)),
    }));
  return { length, width, topology, styles, variety, labels, words };
}

export function cellOf({ word, index }: Cursor): number {
  return word.path[index] ?? 0;
}

/** A cursor on `cell` for each word that passes through it. */
export function cursorsAt({ words }: Puzzle, cell: number): Cursor[] {
  return words
    .filter(({ path }) => path.includes(cell))
    .map((word) => ({ word, index: word.path.indexOf(cell) }));
}

/** The next word through the same cell. */
export function turn(puzzle: Puzzle, cursor: Cursor): Cursor {
  const choices = cursorsAt(puzzle, cellOf(cursor));
  const next = choices.findIndex(({ word }) => word === cursor.word) + 1;
  return choices[next % choices.length] ?? cursor;
}

/** A click: it keeps the direction if it can, and turns on the cursor's own cell. */
export function pick(puzzle: Puzzle, cursor: Cursor, cell: number): Cursor {
  if (cell === cellOf(cursor)) return turn(puzzle, cursor);
  const choices = cursorsAt(puzzle, cell);
  return (
    choices.find(({ word }) => word === cursor.word) ??
    choices.find(({ word }) => word.direction === cursor.word.direction) ??
    choices[0] ??
    cursor
  );
}

function isSideways(way: Way | undefined): boolean {
  return way === "left" || way === "right";
}

/** At a corner, a bent word runs both ways. */
function runsAlong(puzzle: Puzzle, cursor: Cursor, way: Way): boolean {
  return [cursor.index - 1, cursor.index + 1].some((index) => {
    const beside = cursor.word.path[index];
    return (
      beside !== undefined &&
      isSideways(wayBetween(puzzle, cellOf(cursor), beside)) === isSideways(way)
    );
  });
}

/** An arrow key: across the word it turns first, and otherwise it moves to the next open cell. */
export function arrow(puzzle: Puzzle, cursor: Cursor, way: Way): Cursor {
  const along = (choice: Cursor): boolean => runsAlong(puzzle, choice, way);
  const turned = !along(cursor) && cursorsAt(puzzle, cellOf(cursor)).find(along);
  if (turned) return turned;
  // Round a strip there is no edge: the search ends at the latest where it began.
  let cell: number | undefined = cellOf(cursor);
  while ((cell = neighbour(puzzle, cell, way)) !== undefined) {
    const choices = cursorsAt(puzzle, cell);
    const found =
      choices.find(({ word }) => word === cursor.word) ?? choices.find(along) ?? choices[0];
    if (found) return found;
  }
  return cursor;
}

function needsWork(square: Square | undefined): boolean {
  return !square?.letter || square.verdict === "wrong";
}

export function isFinished({ path }: Word, squares: readonly Square[]): boolean {
  return !path.some((cell) => needsWork(squares[cell]));
}

/** The word's first cell that is empty or known to be wrong, or else its start. */
export function enter(word: Word, squares: readonly Square[]): Cursor {
  return {
    word,
    index: Math.max(
      0,
      word.path.findIndex((cell) => needsWork(squares[cell])),
    ),
  };
}

/** The next unfinished clue, or on a full grid simply the next. The cursor need not be in `words`. */
export function nextClue(
  { words }: Pick<Puzzle, "words">,
  cursor: Cursor,
  squares: readonly Square[],
  step: 1 | -1,
): Cursor {
  const at = words.indexOf(cursor.word);
  const others = [...words.slice(at + 1), ...words.slice(0, Math.max(at, 0))];
  if (step < 0) others.reverse();
  const choices = at < 0 ? others : [...others, cursor.word];
  const word = choices.find((each) => !isFinished(each, squares)) ?? others[0];
  return enter(word ?? cursor.word, squares);
}

/**
 * The place in a word at which `typed` starts, when several letters come at once, as from an input
 * method. The cursor rests at `index`, on the word's first gap, but people type the whole word, or
 * its beginning. `hasTyped` if they themselves have just written what lies before the cursor.
 */
export function startFor(
  word: readonly string[],
  index: number,
  typed: readonly string[],
  hasTyped: boolean,
): number {
  if (typed.length < 2) return index;
  if (typed.length === word.length) return 0;
  const repeatsStart =
    typed.length > index && word.slice(0, index).every((letter, i) => letter === typed[i]);
  return repeatsStart && !hasTyped && typed.length !== word.length - index ? 0 : index;
}

/** After a letter. The cursor stays on the last cell of its word. */
export function advance(cursor: Cursor, squares: readonly Square[], skipsFilled: boolean): Cursor {
  const { word, index } = cursor;
  const gap = word.path.findIndex((cell, i) => i > index && needsWork(squares[cell]));
  return { word, index: skipsFilled && gap >= 0 ? gap : Math.min(index + 1, word.path.length - 1) };
}

/** One cell back, and from a word's start to the end of the word before. */
export function retreat({ words }: Puzzle, { word, index }: Cursor): Cursor {
  if (index > 0) return { word, index: index - 1 };
  const before = words.at(word.id - 1) ?? word;
  return { word: before, index: before.path.length - 1 };
}
