import type { ApiError } from "../../net/api";
import type { Room } from "../../net/room";
import { me } from "../../net/session";
import { preference, Store } from "../../ui/store";
import { toast, toastError } from "../../ui/toast";
import { t as teaching } from "../assignment/messages";
import type { Square } from "../grid/signs";
import { placeOf } from "../grid/strip";
import type { Sheet } from "../types";
import { isHeldUp, namesIn, othersCells, ownWords, rulesFor } from "./classwork";
import {
  advance,
  cellOf,
  enter,
  nextClue,
  puzzleOf,
  retreat,
  startFor,
  turn,
  type Cursor,
  type Puzzle,
  type Word,
} from "./moves";
import { squaresOf, type Letter, type Scope, type SheetEvent } from "./sheet";
import { capital, type Typist } from "./typing";

export type SheetRoom = Room<Sheet, SheetEvent>;

export const skipsFilled = preference("crossword.skipsFilled", false);

/**
 * One person's hand on a shared sheet. It lives outside the component tree, so that each key acts
 * on what the key before it did, whether or not the page has been drawn in between.
 */
export class Solver implements Typist {
  readonly puzzle: Puzzle;
  readonly cursor: Store<Cursor>;
  readonly usesPencil = new Store(false);
  /** What the latest letters replaced, since an input method may take them back. */
  private typed: { cursor: Cursor; square: Square }[] = [];

  constructor(
    readonly room: SheetRoom,
    private firstView: Sheet,
  ) {
    this.puzzle = puzzleOf(firstView);
    // Every published puzzle has entries.
    const [first, last] = [this.puzzle.words[0] as Word, this.puzzle.words.at(-1) as Word];
    const squares = this.squares();
    this.cursor = new Store(
      firstView.solved
        ? enter(first, squares)
        : nextClue(
            { words: this.ownWords ?? this.puzzle.words },
            { word: last, index: 0 },
            squares,
            1,
          ),
    );
  }

  get sheet(): Sheet {
    return this.room.state.value.view ?? this.firstView;
  }

  get mayWrite(): boolean {
    return !this.sheet.solved && this.sheet.role !== "viewer" && !isHeldUp(this.sheet);
  }

  /** Whether there is such help here, though it may need a role as well. */
  offers(help: "check" | "reveal"): boolean {
    return this.sheet.has_solution && rulesFor(this.sheet)?.[help] !== false;
  }

  /** Set for a pupil who has an arc. */
  get ownWords(): Word[] | undefined {
    return ownWords(this.sheet, me.value?.id, this.puzzle.words);
  }

  squares(): Square[] {
    return squaresOf(this.sheet, this.room.state.value.pending);
  }

  move(step: (puzzle: Puzzle, cursor: Cursor, squares: Square[]) => Cursor): void {
    this.typed = [];
    this.cursor.set(step(this.puzzle, this.cursor.value, this.squares()));
  }

  /** To the next or previous unfinished clue. */
  step(step: 1 | -1): void {
    const words = this.ownWords ?? this.puzzle.words;
    this.move((_, cursor, squares) => nextClue({ words }, cursor, squares, step));
  }

  /** Writes letters from the cursor on, or a whole word from its start. Any beyond the word's end are dropped. */
  type(letters: readonly string[]): void {
    const squares = this.squares();
    const pencil = this.usesPencil.value;
    const changes = new Map<number, Square>();
    const { word, index } = this.cursor.value;
    const shown = word.path.map((cell) => squares[cell]?.letter ?? "");
    let cursor = {
      word,
      index: startFor(shown, index, letters.map(capital), this.typed.length > 0),
    };
    for (const letter of letters) {
      const cell = cellOf(cursor);
      this.typed.push({ cursor, square: squares[cell] ?? { letter: "" } });
      if (!changes.has(cell)) changes.set(cell, { letter: capital(letter), pencil });
      cursor = advance(cursor, squares, skipsFilled.value && letters.length === 1);
    }
    this.cursor.set(cursor);
    this.write(changes);
  }

  turn(): void {
    this.move(turn);
  }

  dot(): void {
    this.usesPencil.set(!this.usesPencil.value);
  }

  retract(): void {
    const last = this.typed.pop();
    if (!last) return this.backspace();
    this.cursor.set(last.cursor);
    this.write(new Map([[cellOf(last.cursor), last.square]]));
  }

  clear(): void {
    this.write(new Map([[cellOf(this.cursor.value), { letter: "" }]]));
  }

  backspace(): void {
    const from = this.cursor.value;
    const square = this.squares()[cellOf(from)];
    const staysHere = square?.letter && square.verdict !== "right" && this.mayWrite;
    this.move(staysHere ? () => from : retreat);
    // Stepping into another word, which may be someone else's work, erases nothing yet.
    if (this.cursor.value.word === from.word) this.clear();
  }

  clearWord(): void {
    this.write(new Map(this.cursor.value.word.path.map((cell) => [cell, { letter: "" }])));
    this.move((_, { word }) => ({ word, index: 0 }));
  }

  /** Resolves with the reply's result. */
  ask<Result>(help: "check" | "reveal", scope: Scope): Promise<Result> {
    const { number, direction } = this.cursor.value.word;
    const [x, y] = placeOf(this.puzzle, cellOf(this.cursor.value));
    const target = { cell: { x, y }, entry: { number, direction }, puzzle: {} }[scope];
    return this.room.command(help, { scope, ...target });
  }

  /** Letters that are known to be right are left alone, and so are the cells of others' arcs. */
  private write(changes: Map<number, Square>): void {
    const squares = this.squares();
    const others = othersCells(this.sheet, me.value?.id);
    const cells: Letter[] = [];
    for (const [cell, { letter, pencil }] of changes) {
      const old = squares[cell];
      if (old?.verdict === "right" || (old?.letter === letter && !old.pencil === !pencil)) continue;
      const [x, y] = placeOf(this.puzzle, cell);
      const arc = others.get(cell);
      if (arc === undefined) cells.push({ x, y, letter, pencil: pencil || undefined });
      else if (letter && letter !== old?.letter)
        toast(teaching("othersCell", { names: namesIn(this.sheet, arc).join(", ") }));
    }
    if (!cells.length || !this.mayWrite) return;
    this.room.command("write", { cells }).catch((error: ApiError) => {
      if (error.code !== "solved") toastError(error);
    });
  }
}
