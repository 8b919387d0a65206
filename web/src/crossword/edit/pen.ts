/** Where a setter's cursor goes. Unlike a solver's it can rest on a block. Pure functions. */
import { neighbour, type Way } from "../grid/strip";
import { isOpen } from "./layout";
import type { Direction, Manuscript, Slot } from "./manuscript";

export interface Pen {
  cell: number;
  direction: Direction;
  /** The first cell of its slot, which tells two bent paths apart. */
  start?: number;
  /** It has just written its word's last letter. */
  isPastEnd?: boolean;
}

function slotsAt({ slots }: Manuscript, cell: number): Slot[] {
  return slots.filter(({ path }) => path.includes(cell));
}

export function slotOf(manuscript: Manuscript, { cell, direction, start }: Pen): Slot | undefined {
  const slots = slotsAt(manuscript, cell);
  const matching = slots.filter((slot) => slot.direction === direction);
  return (
    matching.find(({ path }) => path[0] === start) ??
    matching[0] ??
    slots.find((slot) => slot.direction === "bent")
  );
}

export function penIn({ path, direction }: Slot, cell = path[0] ?? 0): Pen {
  return { cell, direction, start: path[0] };
}

/** The next slot through the same cell. With fewer than two, it is simply the other way. */
export function turn(manuscript: Manuscript, pen: Pen): Pen {
  const slots = slotsAt(manuscript, pen.cell);
  const current = slotOf(manuscript, pen);
  const next = slots[(slots.findIndex((slot) => slot === current) + 1) % slots.length];
  if (next && next !== current) return penIn(next, pen.cell);
  return { cell: pen.cell, direction: pen.direction === "across" ? "down" : "across" };
}

/** A click: it keeps the direction where that has a slot, and turns on the pen's own cell. */
export function pick(manuscript: Manuscript, pen: Pen, cell: number): Pen {
  if (cell === pen.cell) return turn(manuscript, pen);
  const moved = { cell, direction: pen.direction, start: pen.start };
  const slot = slotOf(manuscript, moved) ?? slotsAt(manuscript, cell)[0];
  return slot ? penIn(slot, cell) : moved;
}

/** An arrow across the word turns first, if there is a word to turn to. */
export function arrow(manuscript: Manuscript, pen: Pen, way: Way): Pen {
  const direction: Direction = way === "left" || way === "right" ? "across" : "down";
  const current = slotOf(manuscript, pen);
  const cell = neighbour(manuscript, pen.cell, way) ?? pen.cell;
  if (current?.direction === "bent" && current.path.includes(cell)) return penIn(current, cell);
  const turned = { cell: pen.cell, direction };
  return slotOf(manuscript, turned) !== current && slotOf(manuscript, turned)
    ? turned
    : { cell, direction };
}

/** The cell after the pen's, or before it, along a bent path or else in a straight line. */
export function step(manuscript: Manuscript, pen: Pen, by: 1 | -1): number | undefined {
  const slot = slotOf(manuscript, pen);
  if (slot && (slot.direction === "bent" || manuscript.variety))
    return slot.path[slot.path.indexOf(pen.cell) + by];
  const [forward, back]: [Way, Way] = pen.direction === "down" ? ["down", "up"] : ["right", "left"];
  return neighbour(manuscript, pen.cell, by > 0 ? forward : back);
}

/** After a letter. The pen stays on the last cell of its word. */
export function advance(manuscript: Manuscript, pen: Pen): Pen {
  const cell = step(manuscript, pen, 1);
  const slot = slotOf(manuscript, pen);
  const goesOn = isOpen(manuscript, cell) && pen.cell !== slot?.path.at(-1);
  return goesOn ? { ...pen, cell, isPastEnd: false } : { ...pen, isPastEnd: true };
}

export function nextSlot(manuscript: Manuscript, pen: Pen, by: 1 | -1): Pen {
  const { slots } = manuscript;
  const current = slotOf(manuscript, pen);
  const next = current ? slots.at((slots.indexOf(current) + by) % slots.length) : slots[0];
  return next ? penIn(next) : pen;
}
