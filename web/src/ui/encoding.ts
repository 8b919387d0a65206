/** Turns the bytes of a text file into a string. Nothing is guessed. */

const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };
const CONTAINERS = [
  [0x50, 0x4b, 3, 4],
  [0xd0, 0xcf, 0x11, 0xe0],
];

const startsWith = (bytes: Uint8Array, start: number[]) => start.every((it, i) => bytes[i] === it);

/** Whether this is a workbook or an archive, which no encoding would make readable. */
export function isContainer(bytes: Uint8Array): boolean {
  return CONTAINERS.some((start) => startsWith(bytes, start));
}

/**
 * Reads `bytes` in the encoding of their byte order mark, else in `declared`. Undefined if they are
 * not text in it, or if the browser knows no such encoding.
 */
export function decodeText(bytes: Uint8Array, declared = "utf-8"): string | undefined {
  const marked = Object.entries(MARKS).find(([, mark]) => startsWith(bytes, mark))?.[0];
  try {
    const text = new TextDecoder(marked ?? declared, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
