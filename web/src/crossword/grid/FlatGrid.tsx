/** The flat view of a strip. It knows no network, and no rules of solving. */
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { t } from "../messages";
import type { Trimmings } from "../types";
import "./grid.css";
import { signsOf, type Path, type Signs, type Square } from "./signs";
import { SIDE, SquareShape } from "./SquareShape";
import {
  hasColumn,
  isFlipped,
  modulo,
  pairOf,
  placeOf,
  rulesOf,
  unrolledCell,
  type Strip,
} from "./strip";
import { useGestures } from "./useGestures";
import { useFit, useSlide } from "./useWindow";

export interface FlatGridProps {
  strip: Strip & Trimmings;
  /** One for each cell. */
  squares: readonly Square[];
  /** They give the numbers and arrows. */
  entries: readonly Path[];
  cursor?: number;
  /** The current word's cells, in order. */
  word?: readonly number[];
  /** The cursor's place in `word`. It matters only when the word passes one cell twice. */
  index?: number;
  /** Slide so that `word` reads straight. Otherwise only the cursor is kept in view. */
  slides?: boolean;
  /** Each change of this number slides the view by as many columns. */
  nudge?: number;
  /** The height, in pixels, that the page needs for other things. */
  reservedHeight?: number;
  onPick?: (cell: number) => void;
  /** Laid over the cursor's cell, as for a text input. `flipped` if it is shown upside down. */
  children?: (flipped: boolean) => ComponentChildren;
}

const SMALL_SIDE_PX = 29;

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, i) => from + i);
}

/** A row's number, in the colour of its pair. The same tag marks where that row is entered. */
function RowTags({ strip, column, x }: { strip: Strip; column: number; x: number }) {
  return (
    <>
      {range(0, strip.width).map((row) => {
        const [, y] = placeOf(strip, unrolledCell(strip, column, row));
        return (
          <g class={`row-tag pair-${pairOf(strip, y)}`} transform={`translate(${x} ${row * SIDE})`}>
            <path d="M0 9h16l7 11-7 11H0z" />
            <text x={9.5} y={24.5}>
              {y + 1}
            </text>
          </g>
        );
      })}
    </>
  );
}

/** Over the cells, since each bar lies half in the next one. */
function Bars({ strip, signs }: { strip: Strip; signs: readonly Signs[] }) {
  const lines = signs.map(({ bar_right, bar_below }, cell) => {
    const [x, y] = placeOf(strip, cell);
    const corner = `M${(x + 1) * SIDE} ${(y + 1) * SIDE}`;
    return (bar_right ? `${corner}v${-SIDE}` : "") + (bar_below ? `${corner}h${-SIDE}` : "");
  });
  return <path class="bars" d={lines.join("")} />;
}

interface ExtentProps {
  strip: Strip;
  offset: number;
  columns: number;
  slideBy: (columns: number) => void;
}

/** Says which columns the window shows, when those are not all, and slides to the others. */
function Extent({ strip, offset, columns, slideBy }: ExtentProps) {
  const [first, last] = [offset, offset + columns - 1].map(
    (column) => modulo(column, strip.length) + 1,
  ) as [number, number];
  const spans =
    first <= last
      ? [[first, last]]
      : [
          [first, strip.length],
          [1, last],
        ];
  const shown = spans.map((span) => [...new Set(span)].join("–")).join(", ");
  const slider = (way: "left" | "right", beyond: number, step: number) => (
    <button
      class="quiet"
      aria-label={t(`slide.${way}`)}
      disabled={!hasColumn(strip, beyond)}
      onClick={() => slideBy(step * Math.max(1, Math.min(columns, strip.length - columns)))}
    >
      {way === "left" ? "‹" : "›"}
    </button>
  );
  return (
    <p class="grid-extent" onMouseDown={(event) => event.preventDefault()}>
      {slider("left", offset - 1, -1)}
      {t("extent", { shown, count: strip.length })}
      {slider("right", offset + columns, 1)}
    </p>
  );
}

export function FlatGrid(props: FlatGridProps) {
  const { strip, squares, entries, cursor, word = [], onPick } = props;
  const frame = useRef<HTMLDivElement>(null);
  const fit = useFit(frame, strip, props.reservedHeight ?? 240);
  const { offset, columns, previous, cursorColumn, slideBy } = useSlide(props, fit);
  const signs = useMemo(
    () => signsOf(strip, entries),
    [strip.length, strip.width, strip.styles, strip.labels, entries],
  );

  const { gutter } = fit;
  const [width, height] = [columns * SIDE, strip.width * SIDE];
  const scale = Math.min(fit.side / SIDE, fit.width / (width + 2 * gutter * SIDE));
  const gestures = useGestures(SIDE * scale, slideBy, onPick);
  // Where the window cuts the grid, the next column shows faintly, and there is no edge to tag.
  const cuts = (column: number): number =>
    Number(columns < strip.length && column % strip.length !== 0);
  const [cutLeft, cutRight] = [cuts(offset), cuts(offset + columns)];
  const glimpse = gutter * SIDE;
  const [left, right] = [-cutLeft * glimpse, width + cutRight * glimpse];
  const { hasSeam } = rulesOf(strip);
  // The columns of the last window stay drawn, so that they can be seen sliding away.
  const drawn = range(
    Math.min(offset, previous) - cutLeft,
    Math.max(offset, previous) + columns + cutRight,
  );
  const cursorY = cursor === undefined ? 0 : placeOf(strip, cursor)[1];
  const cursorFlipped = isFlipped(strip, cursorColumn);
  const cursorRow = cursorFlipped ? strip.width - 1 - cursorY : cursorY;

  return (
    <>
      {fit.columns < strip.length && (
        <Extent {...{ strip, offset, slideBy }} columns={Math.min(columns, strip.length)} />
      )}
      <div
        class={fit.side < SMALL_SIDE_PX ? "flat-grid small-cells" : "flat-grid"}
        ref={frame}
        style={{ height: fit.side * strip.width + 8 }}
      >
        <div style={{ width: (width + 2 * gutter * SIDE) * scale, height: height * scale }}>
          <svg
            viewBox={`${-gutter * SIDE} 0 ${width + 2 * gutter * SIDE} ${height}`}
            aria-hidden="true"
            data-offset={offset}
            {...gestures}
          >
            <svg
              x={left}
              width={right - left}
              height={height}
              viewBox={`${left} 0 ${right - left} ${height}`}
            >
              <g class="band" style={{ transform: `translateX(${-offset * SIDE}px)` }}>
                {drawn.map((column) => (
                  <g key={column}>
                    {range(0, strip.width).map((row) => {
                      const cell = unrolledCell(strip, column, row);
                      const inWord = word.includes(cell) ? "word" : undefined;
                      return (
                        <SquareShape
                          square={squares[cell] ?? { letter: "" }}
                          signs={signs[cell] ?? {}}
                          flipped={isFlipped(strip, column)}
                          selection={cell === cursor ? "cursor" : inWord}
                          {...{ cell, column, row }}
                        />
                      );
                    })}
                  </g>
                ))}
                {strip.styles && <Bars strip={strip} signs={signs} />}
                {drawn
                  .filter((column) => hasSeam && column % strip.length === 0 && column !== offset)
                  .map((column) => (
                    <path key={`seam ${column}`} class="seam" d={`M${column * SIDE} 0v${height}`} />
                  ))}
              </g>
            </svg>
            <path
              class="border"
              d={`M0 0h${width}${cutRight ? "m0 " : "v"}${height}h${-width}${cutLeft ? "" : "V0"}`}
            />
            {cutLeft ? (
              <rect class="veil" x={left} width={glimpse} height={height} />
            ) : (
              hasSeam && <RowTags strip={strip} column={offset} x={-26} />
            )}
            {cutRight ? (
              <rect class="veil" x={width} width={glimpse} height={height} />
            ) : (
              hasSeam && <RowTags strip={strip} column={offset + columns} x={width + 4} />
            )}
          </svg>
          <div
            class="at-cursor"
            style={{
              left: (cursorColumn - offset + gutter) * SIDE * scale,
              top: cursorRow * SIDE * scale,
              width: SIDE * scale,
              height: SIDE * scale,
            }}
          >
            {props.children?.(cursorFlipped)}
          </div>
        </div>
      </div>
    </>
  );
}
