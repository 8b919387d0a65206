/** Changes to a manuscript. Pure functions. */
import { BLOCK, cellAt, placeOf, type Strip } from "../grid/strip";
import { keyOf, layOut, NO_WORDING, runFrom } from "./layout";
import {
  answerOf,
  manuscriptOf,
  type Manuscript,
  type Slot,
  type WireGrid,
  type Wording,
} from "./manuscript";

/** Call layOut() next if a block came or went. */
export function withLetters(old: Manuscript, changes: Iterable<[number, string]>): Manuscript {
  const letters = [...old.letters];
  for (const [cell, letter] of changes) letters[cell] = letter;
  return { ...old, letters };
}

function withSlot(old: Manuscript, slot: Slot, change: Partial<Slot>): Manuscript {
  const key = keyOf(slot);
  const slots = old.slots.map((each) => (keyOf(each) === key ? { ...each, ...change } : each));
  return { ...old, slots };
}

/** A clue that is set counts as written for the answer that is there now. */
export function withWording(old: Manuscript, slot: Slot, wording: Partial<Wording>): Manuscript {
  const cluedAnswer = wording.clue === undefined ? slot.cluedAnswer : answerOf(old.letters, slot);
  return withSlot(old, slot, { ...wording, cluedAnswer });
}

export function withWord(
  old: Manuscript,
  slot: Slot,
  answer: string,
  enumeration = "",
): Manuscript {
  const letters = [...answer];
  const written = withLetters(
    old,
    slot.path.map((cell, i) => [cell, letters[i] ?? ""]),
  );
  return withSlot(written, slot, { enumeration });
}

/** Letters that belong to another whole answer stay. */
export function withoutWord(old: Manuscript, slot: Slot): Manuscript {
  const others = old.slots.filter((each) => each !== slot && answerOf(old.letters, each));
  const needed = new Set(others.flatMap(({ path }) => path));
  const free = slot.path.filter((cell) => !needed.has(cell));
  const cleared = withLetters(
    old,
    (free.length ? free : slot.path).map((cell) => [cell, ""]),
  );
  return withSlot(cleared, slot, { enumeration: "" });
}

export function withoutLetters(old: Manuscript): Manuscript {
  const letters = old.letters.map((letter) => (letter === BLOCK ? BLOCK : ""));
  return { ...old, letters, slots: old.slots.map((slot) => ({ ...slot, enumeration: "" })) };
}

export function withoutClues(old: Manuscript): Manuscript {
  return { ...old, slots: old.slots.map((slot) => ({ ...slot, ...NO_WORDING })) };
}

export function withLoopStart(old: Manuscript, loop: Slot, cell: number): Manuscript {
  return layOut(withSlot(old, loop, { path: runFrom(old, cell, "right") }));
}

export function withBend(old: Manuscript, path: number[]): Manuscript {
  const bent: Slot = { ...NO_WORDING, number: 0, direction: "bent", path, loops: false };
  const isNew = !old.slots.some((slot) => keyOf(slot) === keyOf(bent));
  return isNew ? layOut({ ...old, slots: [...old.slots, bent] }) : old;
}

/** Keeps what lies at the top left. A bent path goes, since the seam has moved. */
export function resized(old: Manuscript, strip: Strip): Manuscript {
  if (strip.length === old.length && strip.width === old.width) return old;
  const moved = (cell: number): number[] => {
    const [x, y] = placeOf(old, cell);
    return x < strip.length && y < strip.width ? [cellAt(strip, [x, y])] : [];
  };
  const letters = Array<string>(strip.length * strip.width).fill("");
  old.letters.forEach((letter, cell) => moved(cell).forEach((to) => (letters[to] = letter)));
  const slots = old.slots
    .filter(({ direction }) => direction !== "bent")
    .map((slot) => ({ ...slot, path: slot.path.flatMap(moved) }));
  return layOut({ ...old, ...strip, letters, slots });
}

/** Takes the letters of a fill of the same grid, and its clues where there are none. */
export function withFill(old: Manuscript, fill: WireGrid): Manuscript {
  const filled = manuscriptOf({ ...old, ...fill });
  const offers = new Map(filled.slots.map((slot) => [keyOf(slot), slot]));
  const slots = old.slots.map((slot) => {
    const offer = offers.get(keyOf(slot)) ?? slot;
    return slot.clue ? { ...slot, enumeration: offer.enumeration } : offer;
  });
  return { ...old, letters: filled.letters, slots };
}
