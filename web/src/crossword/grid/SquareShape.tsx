import { Component } from "preact";
import type { Signs, Square } from "./signs";
import { BLOCK, type Way } from "./strip";

/** A cell's side in the drawing's units. */
export const SIDE = 40;

const ARROW_ANGLES: Record<Way, number> = { right: 0, down: 90, left: 180, up: 270 };

function Arrow({ x, y, way, flipped }: { x: number; y: number; way: Way; flipped: boolean }) {
  const angle = ARROW_ANGLES[way] * (flipped ? -1 : 1);
  return (
    <path class="sign" d="M-2.5-4l5 4-5 4z" transform={`translate(${x} ${y})rotate(${angle})`} />
  );
}

/** Makes a rebus fit its cell. */
function squeezed(text: string) {
  const count = [...text].length;
  if (count < 2) return {};
  const style = { fontSize: count > 3 ? 12 : 16 };
  return { style, textLength: Math.min(35, 13 * count), lengthAdjust: "spacingAndGlyphs" };
}

interface SquareProps {
  square: Square;
  signs: Signs;
  cell: number;
  column: number;
  row: number;
  /** In a lap that is upside down, where down words read upward. */
  flipped: boolean;
  selection?: "cursor" | "word";
}

function Shape({ square, signs, cell, column, row, flipped, selection }: SquareProps) {
  const { letter, tint, frame, verdict } = square;
  const states = [
    "square",
    letter === BLOCK && "block",
    selection,
    signs.given ? "right" : verdict,
    square.pencil && "pencil",
    square.pending && "pending",
  ];
  return (
    <g
      class={states.filter(Boolean).join(" ")}
      data-cell={cell}
      transform={`translate(${column * SIDE} ${row * SIDE})`}
    >
      <rect class="face" width={SIDE} height={SIDE} />
      {signs.shaded && <rect class="shade" width={SIDE} height={SIDE} />}
      {tint && !selection && (
        <rect class="tint" width={SIDE} height={SIDE} style={{ fill: tint }} />
      )}
      {square.fault && (
        <rect class={`fault ${square.fault}`} x={1.5} y={1.5} width={37} height={37} />
      )}
      {(signs.startsLoop || signs.circled) && <circle class="loop" cx={20} cy={20} r={18.5} />}
      {square.revealed && <path class="given" d="M29 0h11v11z" />}
      {verdict === "wrong" && <path class="strike" d="M38 2L2 38" />}
      {signs.number && (
        <text class="number" x={2.5} y={10.5}>
          {signs.number}
        </text>
      )}
      {signs.continues && <Arrow x={3.5} y={22} way="right" flipped={false} />}
      {signs.startsDown && flipped && <Arrow x={34} y={5} way="down" flipped />}
      {signs.turn && <Arrow x={34.5} y={34.5} way={signs.turn} flipped={flipped} />}
      {letter && letter !== BLOCK && (
        <text class="letter" x={20.5} y={31.5} {...squeezed(letter)}>
          {letter}
        </text>
      )}
      {frame && <rect class="frame" x={2} y={2} width={36} height={36} style={{ stroke: frame }} />}
    </g>
  );
}

function isSame(a: object, b: object): boolean {
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  return Object.keys({ ...a, ...b }).every((name) => left[name] === right[name]);
}

/** A key changes two or three of up to 600 cells, so the others are not drawn again. */
export class SquareShape extends Component<SquareProps> {
  override shouldComponentUpdate(next: SquareProps): boolean {
    const { square } = this.props;
    return !isSame(square, next.square) || !isSame(this.props, { ...next, square });
  }

  render() {
    return Shape(this.props);
  }
}
