/** Changes to a manuscript. Pure functions. */
import { BLOCK, cellAt, placeOf, rulesOf, type Strip } from "../grid/strip";
import type { Cell, StyleName } from "../types";
import { hasStyle, keyOf, layOut, NO_WORDING, runFrom } from "./layout";
import {
  answerOf,
  hasStaleClue,
  manuscriptOf,
  type Manuscript,
  type Slot,
  type WireGrid,
  type Wording,
} from "./manuscript";

/** Call layOut() next if a block came or went. A built-in clue goes when another word replaces its own. */
export function withLetters(old: Manuscript, changes: Iterable<[number, string]>): Manuscript {
  const letters = [...old.letters];
  for (const [cell, letter] of changes) letters[cell] = letter;
  const isStale = (slot: Slot): unknown => slot.isBuiltIn && hasStaleClue(letters, slot);
  const slots = old.slots.some(isStale)
    ? old.slots.map((slot) => (isStale(slot) ? { ...slot, ...NO_WORDING } : slot))
    : old.slots;
  return { ...old, letters, slots };
}

/** Call layOut() next if it is a bar. */
export function withStyle(
  old: Manuscript,
  cell: number,
  name: StyleName,
  isSet: boolean,
): Manuscript {
  if (hasStyle(old, cell, name) === isSet) return old;
  const others = (old.styles?.[name] ?? []).filter((place) => cellAt(old, place) !== cell);
  return {
    ...old,
    styles: { ...old.styles, [name]: isSet ? [...others, placeOf(old, cell)] : others },
  };
}

/** A variety puzzle keeps the clues of those words that are runs of its grid. */
export function asOrdinary(old: Manuscript): Manuscript {
  const slots = old.slots
    .filter(({ direction, list }) => direction !== "bent" && !list)
    .map((slot) => ({ ...slot, label: undefined }));
  return { ...old, variety: false, labels: [], slots };
}

function withSlot(old: Manuscript, slot: Slot, change: Partial<Slot>): Manuscript {
  const key = keyOf(slot);
  const slots = old.slots.map((each) => (keyOf(each) === key ? { ...each, ...change } : each));
  return { ...old, slots };
}

/** A clue that is set counts as written for the answer that is there now. */
export function withWording(old: Manuscript, slot: Slot, wording: Partial<Wording>): Manuscript {
  const fresh = { cluedAnswer: answerOf(old.letters, slot), isBuiltIn: false };
  return withSlot(old, slot, wording.clue === undefined ? wording : { ...fresh, ...wording });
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

/**
 * Keeps what lies at the top left, and what the topology can hold. A bent path goes, since the seam
 * has moved.
 */
export function resized(old: Manuscript, strip: Strip): Manuscript {
  const { length, width, topology = old.topology } = strip;
  if (length === old.length && width === old.width && topology === old.topology) return old;
  const { hasTrimmings } = rulesOf({ topology });
  const isInside = ([x, y]: Cell): boolean => x < length && y < width;
  const moved = (cell: number): number[] =>
    [placeOf(old, cell)].filter(isInside).map((place) => cellAt(strip, place));
  const letters = Array<string>(length * width).fill("");
  old.letters.forEach((text, cell) => {
    if (hasTrimmings || /^[\p{L}#]$/u.test(text)) moved(cell).forEach((to) => (letters[to] = text));
  });
  const styles = Object.fromEntries(
    Object.entries(hasTrimmings ? (old.styles ?? {}) : {}).map(([name, places]) => [
      name,
      places.filter(isInside),
    ]),
  );
  const ordinary = asOrdinary(old);
  const slots = ordinary.slots.map((slot) => ({ ...slot, path: slot.path.flatMap(moved) }));
  return layOut({ ...ordinary, length, width, topology, letters, styles, slots });
}

/** How much of the setter's work `changed` lacks. */
export function lossesBetween(old: Manuscript, changed: Manuscript) {
  const lost = (count: (manuscript: Manuscript) => number): number =>
    Math.max(0, count(old) - count(changed));
  return {
    cells: lost(({ letters }) => letters.filter(Boolean).length),
    clues: lost(({ slots }) => slots.filter(({ clue }) => clue).length),
    marks: lost(
      ({ styles = {}, labels = [] }) => Object.values(styles).flat().length + labels.length,
    ),
  };
}

/** As a fill should see it: built-in clues do not hold the place of the words that they were for. */
export function withoutStaleClues(old: Manuscript): Manuscript {
  const isStale = (slot: Slot): unknown =>
    slot.isBuiltIn && answerOf(old.letters, slot) !== slot.cluedAnswer;
  return {
    ...old,
    slots: old.slots.map((slot) => (isStale(slot) ? { ...slot, ...NO_WORDING } : slot)),
  };
}

/** Takes the letters and blocks of a fill, and its clues where the setter has written none. */
export function withFill(old: Manuscript, fill: WireGrid): Manuscript {
  const filled = manuscriptOf({ ...old, ...fill });
  const own = new Map(withoutStaleClues(old).slots.map((slot) => [keyOf(slot), slot]));
  const slots = filled.slots.map((offer) => {
    const slot = own.get(keyOf(offer));
    return slot?.clue
      ? { ...slot, number: offer.number, enumeration: offer.enumeration }
      : { ...offer, isBuiltIn: Boolean(offer.clue) };
  });
  return { ...old, letters: filled.letters, slots };
}
