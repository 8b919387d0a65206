/** Decodes the binary frames that docs/life-frames.md describes. */
import type { Description, Fate } from "./types";

export const TILE = 64;

const FRAME_KIND = 1;
const HEADER_BYTES = 70;
const DESCRIPTION_INDEX = 0xffff;
const LONGEST_GAP = 255;
const [GAPS, BITMAP, VALUES] = [0, 1, 2];

/** A pixel is a cell's state at zoom 0, and otherwise the density of 2^zoom by 2^zoom cells. */
export interface Picture {
  zoom: number;
  left: bigint;
  top: bigint;
  columns: number;
  rows: number;
  /** Row by row; an empty tile has no pixels. Unchanged tiles keep their identity. */
  tiles: (Uint8Array | undefined)[];
  generation: bigint;
  population: bigint;
  fate: Fate | null;
  /** If the frame was asked for with `describe`. */
  description?: Description;
}

export function roomOfFrame(bytes: ArrayBuffer): string | undefined {
  const head = new Uint8Array(bytes, 0, 16);
  return head[0] === FRAME_KIND ? String.fromCharCode(...head.subarray(4)) : undefined;
}

function decodeTile(code: Uint8Array): Uint8Array | undefined {
  if (!code.length) return undefined;
  const [encoding, body] = [code[0], code.subarray(1)];
  const pixels = new Uint8Array(TILE * TILE);
  if (encoding === BITMAP) {
    for (let i = 0; i < pixels.length; i++) pixels[i] = ((body[i >> 3] ?? 0) >> (i & 7)) & 1;
  } else if (encoding === GAPS || encoding === VALUES) {
    for (let at = 0, pixel = 0; at < body.length;) {
      const gap = body[at++] ?? 0;
      pixel += gap;
      if (gap < LONGEST_GAP) pixels[pixel++] = encoding === GAPS ? 1 : (body[at++] ?? 0);
    }
  } else {
    pixels.set(body);
  }
  return pixels;
}

/** The tile at `index` of `picture`, as `earlier` had it. */
function inherited(picture: Picture, earlier: Picture): (index: number) => Uint8Array | undefined {
  const across = Number(picture.left - earlier.left) / TILE;
  const down = Number(picture.top - earlier.top) / TILE;
  return (index) => {
    const column = (index % picture.columns) + across;
    const row = Math.floor(index / picture.columns) + down;
    const isInside = column >= 0 && column < earlier.columns && row >= 0 && row < earlier.rows;
    return isInside ? earlier.tiles[row * earlier.columns + column] : undefined;
  };
}

/** The picture after a frame, given the one before it. */
export function applyFrame(earlier: Picture | undefined, bytes: ArrayBuffer): Picture {
  const data = new DataView(bytes);
  const flags = data.getUint8(1);
  const period = data.getUint16(68, true);
  const picture: Picture = {
    zoom: data.getUint8(2),
    left: data.getBigInt64(16, true),
    top: data.getBigInt64(24, true),
    columns: data.getUint16(32, true),
    rows: data.getUint16(34, true),
    tiles: [],
    generation: data.getBigInt64(36, true),
    population: data.getBigUint64(44, true) + (data.getBigUint64(52, true) << 64n),
    fate: period
      ? {
          period,
          generation: String(data.getBigInt64(60, true)),
          exact: Boolean(flags & 2),
          ...(flags & 4 && { kind: "settled" }),
        }
      : null,
  };
  const tileAt = earlier && !(flags & 1) ? inherited(picture, earlier) : () => undefined;
  picture.tiles = Array.from({ length: picture.columns * picture.rows }, (_, i) => tileAt(i));
  for (let at = HEADER_BYTES; at < bytes.byteLength;) {
    const [index, size] = [data.getUint16(at, true), data.getUint16(at + 2, true)];
    const code = new Uint8Array(bytes, at + 4, size);
    if (index !== DESCRIPTION_INDEX) picture.tiles[index] = decodeTile(code);
    else picture.description = JSON.parse(new TextDecoder().decode(code)) as Description;
    at += 4 + size;
  }
  return picture;
}

/** Undefined where the picture does not tell. */
export function stateAt(picture: Picture | undefined, x: bigint, y: bigint): number | undefined {
  if (!picture || picture.zoom) return undefined;
  const [across, down] = [Number(x - picture.left), Number(y - picture.top)];
  if (across < 0 || down < 0 || across >= picture.columns * TILE || down >= picture.rows * TILE)
    return undefined;
  const tile = picture.tiles[(down >> 6) * picture.columns + (across >> 6)];
  return tile?.[(down % TILE) * TILE + (across % TILE)] ?? 0;
}
