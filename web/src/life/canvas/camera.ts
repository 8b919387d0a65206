/** Where the canvas looks. Coordinates have 64 bits, so only distances are ever numbers. */
import type { Bounds } from "../types";

export interface Cell {
  x: bigint;
  y: bigint;
}

export interface Box extends Cell {
  width: bigint;
  height: bigint;
}

const LIMIT = 2n ** 62n - 1n;
const LEAST_SCALE = 2 ** -52;
const MOST_SCALE = 96;
const SMALL_WIDTH = 600;
const MOST_FITTED_SCALE = 20;

function clamp(value: bigint, least = -LIMIT): bigint {
  return value < least ? least : value > LIMIT ? LIMIT : value;
}

function whole(value: number): bigint {
  return BigInt(Math.floor(value));
}

export function boxBetween(a: Cell, b: Cell): Box {
  const [x, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [y, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x, y, width: clamp(right - x + 1n), height: clamp(bottom - y + 1n) };
}

export function boxOfBounds({ left, top, right, bottom }: Bounds): Box {
  return boxBetween({ x: BigInt(left), y: BigInt(top) }, { x: BigInt(right), y: BigInt(bottom) });
}

export function boxToText({ x, y, width, height }: Box): Record<keyof Box, string> {
  return { x: String(x), y: String(y), width: String(width), height: String(height) };
}

export class Camera {
  /** The cell at the middle of the canvas, and how far into it the middle lies. */
  centre: Cell = { x: 0n, y: 0n };
  private inside = { x: 0, y: 0 };
  /** CSS pixels to a cell. */
  scale = 12;
  width = 1;
  height = 1;
  isHexagonal = false;

  /** Hexagonal rows are shifted by half a cell each, and lie closer together. */
  get shear(): number {
    return this.isHexagonal ? 0.5 : 0;
  }

  get rowHeight(): number {
    return this.scale * (this.isHexagonal ? Math.sqrt(0.75) : 1);
  }

  /** The zoom at which a frame's pixel is about the screen's; a small canvas affords finer ones. */
  get zoom(): number {
    return Math.max(0, Math.ceil(-Math.log2(this.scale) - (this.width < SMALL_WIDTH ? 0.7 : 0.01)));
  }

  /** The canvas point that lies `across` and `down` cells from the top left of `cell`. */
  pointOf(cell: Cell, across = 0, down = 0): [number, number] {
    const x = Number(cell.x - this.centre.x) - this.inside.x + across;
    const y = Number(cell.y - this.centre.y) - this.inside.y + down;
    return [
      this.width / 2 + (x - y * this.shear) * this.scale,
      this.height / 2 + y * this.rowHeight,
    ];
  }

  cellAt(left: number, top: number): Cell {
    const y = Math.floor((top - this.height / 2) / this.rowHeight + this.inside.y);
    const x = (left - this.width / 2) / this.scale + (y + 0.5 - this.inside.y) * this.shear;
    return {
      x: clamp(this.centre.x + whole(x + this.inside.x)),
      y: clamp(this.centre.y + whole(y)),
    };
  }

  /** The cells on the canvas and within `margin` pixels of it. */
  visibleBox(margin = 0): Box {
    return boxBetween(
      this.cellAt(-margin, -margin),
      this.cellAt(this.width + margin, this.height + margin),
    );
  }

  /** Moves the picture by so many pixels. */
  pan(right: number, down: number): void {
    const rows = -down / this.rowHeight;
    const [x, y] = [this.inside.x - right / this.scale + rows * this.shear, this.inside.y + rows];
    this.centre = { x: clamp(this.centre.x + whole(x)), y: clamp(this.centre.y + whole(y)) };
    this.inside = { x: x - Math.floor(x), y: y - Math.floor(y) };
  }

  /** Keeps the given point where it is. */
  magnify(factor: number, left = this.width / 2, top = this.height / 2): void {
    this.pan(this.width / 2 - left, this.height / 2 - top);
    this.scale = Math.min(Math.max(this.scale * factor, LEAST_SCALE), MOST_SCALE);
    this.pan(left - this.width / 2, top - this.height / 2);
  }

  /** Looks at the place that a link's fragment names. False if it names none. */
  goTo(hash: URLSearchParams): boolean {
    const [x = "", y = ""] = [hash.get("x") ?? "", hash.get("y") ?? ""];
    if (!/^-?\d+$/.test(x) || !/^-?\d+$/.test(y)) return false;
    this.lookAt({ x: BigInt(x), y: BigInt(y) }, Math.abs(Number(hash.get("scale"))) || this.scale);
    return true;
  }

  lookAt(cell: Cell, scale: number): void {
    this.centre = { x: clamp(cell.x), y: clamp(cell.y) };
    this.inside = { x: 0.5, y: 0.5 };
    this.scale = scale;
    this.magnify(1);
  }

  copy(): Camera {
    return Object.assign(new Camera(), this);
  }

  /** Takes the place and the scale of `other`. */
  match(other: Camera): void {
    [this.centre, this.inside, this.scale] = [other.centre, other.inside, other.scale];
  }

  /** How many pixels from the middle the middle of `other` lies. */
  offsetOf({ centre, inside }: Camera): [number, number] {
    const [x, y] = this.pointOf(centre, inside.x, inside.y);
    return [x - this.width / 2, y - this.height / 2];
  }

  /** A view on the way from one to another, such that a point that both show alike stays put. */
  blend(from: Camera, to: Camera, progress: number): void {
    const ratio = from.scale / to.scale;
    const part = Math.abs(ratio - 1) < 1e-6 ? progress : (ratio ** progress - 1) / (ratio - 1);
    const [right, down] = from.offsetOf(to);
    this.match(from);
    this.pan(-right * part, -down * part);
    this.scale = from.scale / ratio ** progress;
  }

  /** `filling` is the part of the canvas that the box may take. */
  fit({ x, y, width, height }: Box, filling = 0.85): void {
    const across = Number(width) + Number(height) * this.shear;
    const down = (Number(height) * this.rowHeight) / this.scale;
    const scale = Math.min(this.width / across, this.height / down) * filling;
    this.lookAt({ x: x + width / 2n, y: y + height / 2n }, Math.min(scale, MOST_FITTED_SCALE));
    this.inside = { x: Number(width % 2n) / 2, y: Number(height % 2n) / 2 };
  }
}
