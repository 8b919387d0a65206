/** Draws SGF's labels, marks, lines and arrows. */
import { atPoint, pointName, pointPlace, type Stones } from "../../board/points";
import type { Property } from "./tree";

const SHAPES: Record<string, string | undefined> = {
  TR: "M0-.3L.27.18H-.27z",
  SQ: "M-.22-.22h.44v.44h-.44z",
  CR: "M-.24 0a.24.24 0 10.48 0a.24.24 0 10-.48 0",
  MA: "M-.22-.22l.44.44m0-.44l-.44.44",
  SL: "M-.47-.47h.94v.94h-.94z",
};
/** In Latin letters, of which a Chinese character takes two. */
const WIDEST_LABEL = 8;

interface MarkupProps {
  size: number;
  stones: Stones;
  properties: readonly Property[];
}

/** "hh" is a column and a row from the top. Undefined if that is no point of the board. */
function pointOf(letters: string, size: number): string | undefined {
  const [x, y] = [letters.charCodeAt(0) - 97, letters.charCodeAt(1) - 97];
  const isInside = letters.length === 2 && [x, y].every((at) => at >= 0 && at < size);
  return isInside ? pointName(x, y, size) : undefined;
}

/** The places of a pair such as "aa:cc", or of one point twice. */
function cornersOf(value: string, size: number) {
  const [first = "", second = first] = value.split(":");
  const [from, to] = [pointOf(first, size), pointOf(second, size)];
  return from && to ? ([...pointPlace(from, size), ...pointPlace(to, size)] as const) : undefined;
}

function pointsWithin(value: string, size: number): string[] {
  const [left, top, right, bottom] = cornersOf(value, size) ?? [0, 0, -1, -1];
  const range = (from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, i) => from + i);
  return range(top, bottom).flatMap((y) => range(left, right).map((x) => pointName(x, y, size)));
}

function Label({ value, size, stones }: MarkupProps & { value: string }) {
  const point = pointOf(value.slice(0, 2), size);
  const text = value.slice(3);
  if (!point) return null;
  const width = text.replace(/\P{ASCII}/gu, "xx").length;
  const scale = Math.min(0.028, 0.08 / Math.min(width, WIDEST_LABEL));
  return (
    <g
      class={`markup on-${stones.get(point) ?? "wood"}`}
      data-point={point}
      transform={atPoint(point, size)}
    >
      <title>{text}</title>
      <circle class="backing" r={0.31} />
      <text class="board-number" transform={`scale(${scale})`}>
        {width > WIDEST_LABEL ? `${[...text].slice(0, 3).join("")}…` : text}
      </text>
    </g>
  );
}

function Stroke({ value, size, hasHead }: { value: string; size: number; hasHead: boolean }) {
  const corners = cornersOf(value, size);
  if (!corners) return null;
  const [x, y, toX, toY] = corners;
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return (
    <path
      class="markup-stroke"
      d={`M${-Math.hypot(toX - x, toY - y)} 0H0${hasHead ? "m-.35-.2L0 0l-.35.2" : ""}`}
      transform={`translate(${toX} ${toY}) rotate(${degrees})`}
    />
  );
}

export function Markup(props: MarkupProps) {
  const { size, stones, properties } = props;
  const valuesOf = (name: string): string[] => [
    ...new Set(properties.flatMap((it) => (it.name === name ? it.values : []))),
  ];
  return (
    <>
      {Object.entries(SHAPES).map(([name, path]) =>
        [...new Set(valuesOf(name).flatMap((value) => pointsWithin(value, size)))].map((point) => (
          <g
            class={`markup ${name} on-${stones.get(point) ?? "wood"}`}
            data-point={point}
            transform={atPoint(point, size)}
          >
            {name !== "SL" && <circle class="backing" r={0.31} />}
            <path d={path} />
          </g>
        )),
      )}
      {["LN", "AR"].map((name) =>
        valuesOf(name).map((value) => <Stroke {...{ value, size }} hasHead={name === "AR"} />),
      )}
      {valuesOf("LB").map((value) => (
        <Label {...props} value={value} />
      ))}
    </>
  );
}
