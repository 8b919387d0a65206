import { preference, Store } from "../../ui/store";
import { toast } from "../../ui/toast";
import { BLOCK, neighbour } from "../grid/strip";
import { startFor } from "../solve/moves";
import { capital, type Typist } from "../solve/typing";
import type { StyleName } from "../types";
import { withBend, withLetters, withLoopStart, withoutWord, withStyle, withWording } from "./edits";
import { extendBend, hasStyle, isOpen, isWholeBend, keyOf, layOut } from "./layout";
import { oneLine, type Manuscript, type Slot, type Wording } from "./manuscript";
import { t } from "./messages";
import { advance, penIn, pick, slotOf, step, turn, type Pen } from "./pen";

const UNDO_STEPS = 500;

export const keepsSymmetry = preference("crossword.symmetry", false);

interface Moment {
  manuscript: Manuscript;
  pen: Pen;
}

/** A setter's hand on a manuscript, with its history. It knows no network. */
export class Editor implements Typist {
  readonly manuscript: Store<Manuscript>;
  readonly cursor: Store<Pen>;
  /** While it is on, a click sets or clears a block. */
  readonly setsBlocks = new Store(false);
  /** The bent path that is being drawn. */
  readonly bend = new Store<number[] | undefined>(undefined);
  readonly past: Moment[] = [];
  readonly future: Moment[] = [];
  /** Changes in a row with the same name are undone together. */
  private stroke?: string;
  /** What the latest letters replaced, since an input method may take them back. */
  private typed: Moment[] = [];
  /** By path, so that a clue comes back with its slot when a block is moved and moved back. */
  private remembered = new Map<string, Wording>();

  constructor(manuscript: Manuscript) {
    const [first] = manuscript.slots;
    this.manuscript = new Store(manuscript);
    this.cursor = new Store<Pen>(first ? penIn(first) : { cell: 0, direction: "across" });
  }

  get slot(): Slot | undefined {
    return slotOf(this.manuscript.value, this.cursor.value);
  }

  private get now(): Moment {
    return { manuscript: this.manuscript.value, pen: this.cursor.value };
  }

  private show({ manuscript, pen }: Moment): void {
    this.bend.set(undefined);
    this.manuscript.set(manuscript);
    this.cursor.set(pen.cell < manuscript.letters.length ? pen : { ...pen, cell: 0 });
  }

  change(edit: (old: Manuscript) => Manuscript, stroke?: string): void {
    const { now } = this;
    const manuscript = edit(now.manuscript);
    if (manuscript === now.manuscript) return;
    if (!stroke || stroke !== this.stroke) this.past.push(now);
    if (this.past.length > UNDO_STEPS) this.past.shift();
    this.future.length = 0;
    this.stroke = stroke;
    if (stroke !== "letters") this.typed = [];
    if (manuscript.length !== now.manuscript.length) this.remembered.clear();
    this.show({ manuscript, pen: now.pen });
  }

  private travel(from: Moment[], to: Moment[]): void {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.now);
    this.endStroke();
    this.show({ ...moment, pen: { ...moment.pen } });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private endStroke(): void {
    this.stroke = undefined;
    this.typed = [];
  }

  move(to: (manuscript: Manuscript, pen: Pen) => Pen): void {
    this.endStroke();
    this.bend.set(undefined);
    this.cursor.set(to(this.manuscript.value, this.cursor.value));
  }

  turn(): void {
    this.move(turn);
  }

  /** A click on a cell. */
  pick(cell: number): void {
    if (this.bend.value) return this.bendTo(cell);
    if (!this.setsBlocks.value) return this.move((manuscript, pen) => pick(manuscript, pen, cell));
    this.move((_, { direction }) => ({ cell, direction }));
    this.toggleBlock(cell);
  }

  private relaid(changed: Manuscript): Manuscript {
    for (const slot of changed.slots) {
      if (slot.clue) this.remembered.set(keyOf(slot), slot);
      else this.remembered.delete(keyOf(slot));
    }
    const next = layOut(changed, this.remembered);
    const countBent = ({ slots }: Manuscript): number =>
      slots.filter(({ direction }) => direction === "bent").length;
    if (countBent(next) < countBent(changed)) toast(t("bend.cut"));
    return next;
  }

  /** A variety puzzle's words do not follow from its blocks and bars. */
  private refusesLayout(): boolean {
    const { variety = false } = this.manuscript.value;
    if (variety) toast(t("variety.fixed"));
    return variety;
  }

  toggleStyle(name: StyleName): void {
    const { cell } = this.cursor.value;
    this.change((old) => withStyle(old, cell, name, !hasStyle(old, cell, name)));
  }

  /** Sets or clears the bar after the cursor's cell, in the cursor's direction. */
  toggleBar(): void {
    const { manuscript, pen } = this.now;
    const [way, name] =
      pen.direction === "down"
        ? (["down", "bar_below"] as const)
        : (["right", "bar_right"] as const);
    const next = neighbour(manuscript, pen.cell, way);
    if (next === undefined) return toast(t("bar.edge"));
    if (this.refusesLayout()) return;
    const isSet = !hasStyle(manuscript, pen.cell, name);
    const opposite = keepsSymmetry.value ? manuscript.letters.length - 1 - next : pen.cell;
    this.change((old) =>
      this.relaid(withStyle(withStyle(old, pen.cell, name, isSet), opposite, name, isSet)),
    );
  }

  /** `content` is a letter, "" or BLOCK. Symmetry mirrors a block, but never over a letter. */
  private put(cell: number, content: string, stroke?: string): void {
    this.change((old) => {
      if (old.letters[cell] === content) return old;
      if (content !== BLOCK && isOpen(old, cell)) return withLetters(old, [[cell, content]]);
      if (this.refusesLayout()) return old;
      const opposite = old.letters.length - 1 - cell;
      const changes = new Map<number, string>();
      if (keepsSymmetry.value && old.letters[opposite] === (content === BLOCK ? "" : BLOCK))
        changes.set(opposite, content === BLOCK ? BLOCK : "");
      return this.relaid(withLetters(old, changes.set(cell, content)));
    }, stroke);
  }

  private toggleBlock(cell: number): void {
    this.put(cell, this.manuscript.value.letters[cell] === BLOCK ? "" : BLOCK);
  }

  /** Sets or clears a block, and moves on. After a word's last letter it steps over the block there. */
  dot(): void {
    const { manuscript, pen } = this.now;
    const onward = (from: Pen): Pen => ({
      cell: step(manuscript, from, 1) ?? from.cell,
      direction: from.direction,
    });
    if (!pen.isPastEnd) this.toggleBlock(pen.cell);
    this.move(() => (pen.isPastEnd ? onward(onward(pen)) : onward(pen)));
  }

  /** Writes letters from the cursor on. Of several, any beyond the word's end are dropped. */
  type(letters: readonly string[]): void {
    const {
      slot,
      now: { manuscript, pen },
    } = this;
    const shown = slot?.path.map((cell) => manuscript.letters[cell] ?? "") ?? [];
    const index = slot?.path.indexOf(pen.cell) ?? 0;
    if (slot && startFor(shown, index, letters.map(capital), this.typed.length > 0) !== index)
      this.cursor.set(penIn(slot));
    for (const [i, letter] of letters.entries()) {
      const { now } = this;
      this.typed.push(now);
      if (i && now.pen.isPastEnd) continue;
      this.put(now.pen.cell, capital(letter), "letters");
      this.cursor.set(advance(this.manuscript.value, now.pen));
    }
  }

  retract(): void {
    const last = this.typed.pop();
    if (last) this.show(last);
    else this.backspace();
  }

  clear(): void {
    this.put(this.cursor.value.cell, "");
  }

  /** Stepping back onto a block leaves it there. */
  backspace(): void {
    const { manuscript, pen } = this.now;
    const cell = manuscript.letters[pen.cell] ? pen.cell : (step(manuscript, pen, -1) ?? pen.cell);
    this.move(() => ({ ...pen, cell, isPastEnd: false }));
    if (cell === pen.cell || isOpen(manuscript, cell)) this.clear();
  }

  clearWord(): void {
    const { slot } = this;
    if (!slot) return;
    this.change((old) => withoutWord(old, slot));
    this.move(() => penIn(slot));
  }

  write(field: "clue" | "enumeration", text: string): void {
    const { slot } = this;
    if (slot) this.change((old) => withWording(old, slot, { [field]: oneLine(text) }), field);
  }

  startLoopHere(): void {
    const { cell } = this.cursor.value;
    const loop = this.manuscript.value.slots.find(
      ({ loops, path }) => loops && path.includes(cell),
    );
    if (!loop) return toast(t("loop.none"));
    this.change((old) => withLoopStart(old, loop, cell));
    this.move(() => ({ cell, direction: "across" }));
  }

  /** The runs that it covered become slots again. */
  removeSlot(slot: Slot): void {
    this.change((old) => this.relaid({ ...old, slots: old.slots.filter((each) => each !== slot) }));
  }

  startBend(): void {
    const { manuscript, pen } = this.now;
    if (!isOpen(manuscript, pen.cell)) return toast(t("bend.block"));
    this.setsBlocks.set(false);
    this.bend.set([pen.cell]);
  }

  bendTo(cell: number): void {
    const path = this.bend.value;
    if (path) this.bend.set(extendBend(this.manuscript.value, path, cell));
  }

  finishBend(): void {
    const path = this.bend.value;
    if (!path || !isWholeBend(this.manuscript.value, path)) return;
    this.change((old) => withBend(old, path));
    this.move(() => ({ cell: path[0] ?? 0, direction: "bent", start: path[0] }));
  }
}
