/** How much of the strip the flat view has room for, and which part it shows. */
import type { RefObject } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { FlatGridProps } from "./FlatGrid";
import { firstColumnOf, offsetFor, offsetWithin, shiftInto, spanOf } from "./slide";
import { rulesOf, unrollPath, type Strip } from "./strip";

/** The room at each edge, in cells: for row tags or a glimpse of the next column, or else for none. */
const GUTTER = 0.7;
const MARGIN = 0.08;
const MOST_COMFORTABLE_ROWS = 15;

/** Sides of a cell, in pixels. */
const LARGEST = 60;
const COMFORTABLE = 30;
const SMALLEST = 23;

export interface Fit {
  /** The room that there is, in pixels. */
  width: number;
  side: number;
  gutter: number;
  columns: number;
  /** How many columns there can be when the view draws back to show a long word. */
  mostColumns: number;
}

function fitInto(strip: Strip, width: number, height: number): Fit {
  const columnsAt = (side: number): number => Math.max(5, Math.floor(width / side - 2 * GUTTER));
  const edge = rulesOf(strip).hasSeam ? GUTTER : MARGIN;
  const isWhole = strip.length <= Math.max(5, width / SMALLEST - 2 * edge);
  const [columns, gutter] = isWhole ? [strip.length, edge] : [columnsAt(COMFORTABLE), GUTTER];
  const least = strip.width > MOST_COMFORTABLE_ROWS && isWhole ? SMALLEST : COMFORTABLE;
  const tallest = Math.min(LARGEST, Math.max(least, height / strip.width));
  const side = Math.min(width / (columns + 2 * gutter), tallest);
  return { width, side, gutter, columns, mostColumns: columnsAt(SMALLEST) };
}

export function useFit(frame: RefObject<HTMLElement>, strip: Strip, reservedHeight: number): Fit {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    // Only a new width counts, so that a phone's keyboard does not resize the grid as it opens.
    const measure = (): void => {
      const width = frame.current?.clientWidth ?? 0;
      setRoom((old) => (!width || old.width === width ? old : { width, height: innerHeight }));
    };
    const observer = new ResizeObserver(measure);
    if (frame.current) observer.observe(frame.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return fitInto(strip, room.width || 1000, room.height - reservedHeight);
}

/** The view follows the selection whenever that changes, and can be slid by hand in between. */
export function useSlide(props: FlatGridProps, fit: Fit) {
  const { strip, cursor, word = [], slides = true, nudge = 0 } = props;
  const state = useRef({ offset: 0, previous: 0, nudge, selection: "" }).current;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);

  const path = slides && word.length ? word : [cursor ?? 0];
  const index = path === word ? Math.max(0, props.index ?? word.indexOf(cursor ?? -1)) : 0;
  const whole = spanOf(strip, path, index, Infinity);
  const needed = whole.last - whole.first + 1;
  const columns = needed <= fit.mostColumns ? Math.max(fit.columns, needed) : fit.columns;
  const span = spanOf(strip, path, index, columns);

  function moveTo(wanted: number): void {
    const offset = offsetWithin(strip, { offset: wanted, columns });
    if (offset !== state.offset) Object.assign(state, { offset, previous: state.offset });
  }

  const selection = [slides, columns, cursor, ...path].join();
  if (selection !== state.selection && cursor !== undefined) {
    // Without sliding, a grid that fits goes back to how it is printed.
    const lap = 2 * strip.length;
    const isFixed = !slides && columns === strip.length;
    moveTo(
      isFixed
        ? Math.round(state.offset / lap) * lap
        : offsetFor(strip, { offset: state.offset, columns }, span),
    );
  }
  moveTo(state.offset + nudge - state.nudge);
  Object.assign(state, { selection, nudge });

  const window = { offset: state.offset, columns };
  const shift = shiftInto(strip, window, span);
  const column = unrollPath(strip, path)[index] ?? 0;
  return {
    ...window,
    previous: state.previous,
    cursorColumn:
      shift === undefined ? (firstColumnOf(strip, window, column) ?? state.offset) : column + shift,
    slideBy: (distance: number): void => {
      moveTo(state.offset + distance);
      redraw();
    },
  };
}
