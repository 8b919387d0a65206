/** Draws the edges of a bounded space. Edges of one colour are glued so that their arrows agree. */
import type { Geometry } from "../types";
import type { Box, Camera } from "./camera";
import type { Pen } from "./cells";
import type { Palette } from "./palette";

type Point = [number, number];

const ARROW_SPACING = 140;

/** A bounded side is centred on the origin; `within` stands in for a side that is not. */
export function boxOfSpace({ space: { width, height } }: Geometry, within: Box): Box {
  const [across, down] = [BigInt(width), BigInt(height)];
  return {
    ...within,
    ...(width > 0 && { x: -(across / 2n), width: across }),
    ...(height > 0 && { y: -(down / 2n), height: down }),
  };
}

/** How the top is joined to the bottom, and the left to the right. */
function jointsOf({ space }: Geometry): ("wall" | "straight" | "twisted")[] {
  if (space.kind === "plane") return ["wall", "wall"];
  if (space.kind === "mobius") return ["wall", "twisted"];
  return [space.mirrors_x, space.mirrors_y].map((mirrors) => (mirrors ? "twisted" : "straight"));
}

function drawEdge(pen: Pen, camera: Camera, from: Point, to: Point, hasArrows: boolean): void {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  // Only the stretch near the canvas is drawn, however long the edge is.
  const nearest = (camera.width / 2 - from[0]) * dx + (camera.height / 2 - from[1]) * dy;
  const reach = camera.width + camera.height;
  const [start, end] = [Math.max(nearest - reach, 0), Math.min(nearest + reach, length)];
  if (!(start < end)) return;
  const at = (along: number, aside = 0): Point => [
    from[0] + dx * along - dy * aside,
    from[1] + dy * along + dx * aside,
  ];
  pen.beginPath();
  pen.moveTo(...at(start));
  pen.lineTo(...at(end));
  const spacing = length / Math.max(Math.round(length / ARROW_SPACING), 1);
  const first = (Math.floor(start / spacing) + 0.5) * spacing;
  for (let i = 0; hasArrows && length > 30 && i < 100 && first + i * spacing < end; i++) {
    pen.moveTo(...at(first + i * spacing - 4, -5));
    pen.lineTo(...at(first + i * spacing + 4));
    pen.lineTo(...at(first + i * spacing - 4, 5));
  }
  pen.stroke();
}

export function cornersOf(camera: Camera, box: Box): [Point, Point, Point, Point] {
  const [width, height] = [Number(box.width), Number(box.height)];
  const corner = (x: number, y: number): Point => camera.pointOf(box, x * width, y * height);
  return [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
}

/** Adds to the pen's path the part of `box` that is near the canvas. */
export function traceBox(pen: Pen, camera: Camera, box: Box): void {
  const near = camera.visibleBox(camera.scale + 8);
  const [x, y] = [box.x > near.x ? box.x : near.x, box.y > near.y ? box.y : near.y];
  const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
  const width = least(box.x + box.width, near.x + near.width) - x;
  const height = least(box.y + box.height, near.y + near.height) - y;
  if (width <= 0 || height <= 0) return;
  const corners = cornersOf(camera, { x, y, width, height });
  pen.moveTo(...corners[3]);
  for (const corner of corners) pen.lineTo(...corner);
}

export function drawEdges(pen: Pen, camera: Camera, geometry: Geometry, palette: Palette): void {
  if (geometry.space.kind === "unbounded") return;
  const box = boxOfSpace(geometry, camera.visibleBox(camera.scale + 8));
  pen.beginPath();
  pen.rect(0, 0, camera.width, camera.height);
  traceBox(pen, camera, box);
  pen.fillStyle = palette.outside;
  pen.fill("evenodd");

  const [topLeft, topRight, bottomRight, bottomLeft] = cornersOf(camera, box);
  pen.lineWidth = 2;
  pen.lineJoin = pen.lineCap = "round";
  if (geometry.space.kind === "sphere") {
    // The top is glued to the left, and the bottom to the right.
    [topLeft, bottomRight].forEach((pole, i) => {
      pen.strokeStyle = palette.seams[i] ?? "";
      for (const end of [topRight, bottomLeft]) drawEdge(pen, camera, pole, end, true);
    });
    return;
  }
  const pairs = [
    { side: geometry.space.height, end: topRight, start: bottomLeft },
    { side: geometry.space.width, end: bottomLeft, start: topRight },
  ];
  pairs.forEach(({ side, start, end }, i) => {
    const joint = jointsOf(geometry)[i];
    if (!side) return;
    pen.strokeStyle = joint === "wall" ? palette.wall : (palette.seams[i] ?? "");
    drawEdge(pen, camera, topLeft, end, joint !== "wall");
    if (joint === "twisted") drawEdge(pen, camera, bottomRight, start, true);
    else drawEdge(pen, camera, start, bottomRight, joint !== "wall");
  });
}
