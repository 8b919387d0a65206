/** What is printed in a cell to guide the solver, whichever way the grid is drawn. */
import type { Cell, Entry, StyleName, Trimmings } from "../types";
import { cellAt, wayBetween, type Strip, type Way } from "./strip";

export type Path = Pick<Entry, "number" | "direction" | "cells" | "loops">;

export interface Signs extends Partial<Record<StyleName, boolean>> {
  number?: string;
  startsDown?: boolean;
  startsLoop?: boolean;
  /** A word arrives here over the seam. */
  continues?: boolean;
  /** A bent entry leaves this cell by a new way. */
  turn?: Way;
}

/** One item for each cell. */
export function signsOf(strip: Strip & Trimmings, entries: readonly Path[]): Signs[] {
  const signs = Array.from({ length: strip.length * strip.width }, (): Signs => ({}));
  const add = (place: Cell, sign: Signs): void =>
    void Object.assign(signs[cellAt(strip, place)] ?? {}, sign);
  for (const [name, places] of Object.entries(strip.styles ?? {}))
    for (const place of places) add(place, { [name]: true });
  for (const { x, y, text } of strip.labels ?? []) add([x, y], { number: text });
  for (const entry of strip.variety ? [] : entries) {
    const path = entry.cells.map((place) => cellAt(strip, place));
    let arrival: Way | undefined;
    path.forEach((cell, i) => {
      const sign = signs[cell] ?? {};
      const departure = wayBetween(strip, cell, path[i + 1] ?? -1);
      if (i === 0) {
        sign.number = `${entry.number}`;
        sign.startsDown ||= departure === "down";
        sign.startsLoop ||= entry.loops;
      }
      if (arrival === "right" && cell % strip.length === 0) sign.continues = true;
      if (arrival && departure && arrival !== departure) sign.turn = departure;
      arrival = departure;
    });
  }
  return signs;
}

/** How a cell looks, beyond its signs. */
export interface Square {
  /** A letter or a rebus, "" for an empty cell, or BLOCK. */
  letter: string;
  pencil?: boolean;
  /** Sent, and not yet confirmed. */
  pending?: boolean;
  verdict?: "right" | "wrong";
  revealed?: boolean;
  /** The editor has a finding here. */
  fault?: "error" | "warning";
  /** A CSS colour that washes the cell, as for someone else's word. */
  tint?: string;
  /** A CSS colour that frames the cell, as for someone else's cursor. */
  frame?: string;
}
