// Reads the server's pictures back, with other decoders than its libraries.
import assert from "node:assert/strict";
import { GifReader } from "omggif";
import { PNG } from "pngjs";

/** `at(x, y)` is a pixel's colour as "rrggbb". */
function imageOf({ width, height, data }) {
  const at = (x, y) => data.toString("hex", (y * width + x) * 4, (y * width + x) * 4 + 3);
  return { width, height, data, at };
}

export async function pictureBytes(caller, path, type = "image/png") {
  const headers = caller.token ? { authorization: `Bearer ${caller.token}` } : {};
  const response = await fetch(`${caller.server.url}/api/v1${path}`, { headers });
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.equal(response.headers.get("content-type"), type, `${path}: ${bytes.subarray(0, 300)}`);
  return bytes;
}

export const decodePng = (bytes) => imageOf(PNG.sync.read(bytes));

/** Each frame as it is seen, over those before it, with its `ms`. */
export function decodeGif(bytes) {
  const reader = new GifReader(bytes);
  assert.equal(reader.loopCount(), 0);
  const { width, height } = reader;
  const screen = Buffer.alloc(width * height * 4);
  return Array.from({ length: reader.numFrames() }, (_, i) => {
    reader.decodeAndBlitFrameRGBA(i, screen);
    const image = imageOf({ width, height, data: Buffer.from(screen) });
    return { ...image, ms: reader.frameInfo(i).delay * 10 };
  });
}

export const png = async (caller, path) => decodePng(await pictureBytes(caller, path));

export const gif = async (caller, path) =>
  decodeGif(await pictureBytes(caller, `${path}&format=gif`, "image/gif"));
