/** Takes the view to an object and outlines it, or plays its birth from the world's history. */
import type { Box } from "../canvas/camera";
import { traceBox } from "../canvas/edges";
import type { Past } from "../canvas/feed";
import type { Stage } from "../canvas/stage";
import type { Place } from "./types";

const FLIGHT_MS = 500;
const OUTLINE_MS = 4000;
/** Of the canvas, that an object and its surroundings take. */
const FILLING = 0.5;
const SURROUNDINGS = 4n;
const [GENERATIONS_BEFORE, GENERATIONS_AFTER] = [24n, 8n];
/** The server computes each frame of the past, at the rate that the feed asks for them. */
const FRAME_MS = 220;
const BIRTH_MS = 1200;

function boxAround({ x, y, width, height }: Place, margin: bigint): Box {
  return {
    x: BigInt(x) - margin,
    y: BigInt(y) - margin,
    width: BigInt(width) + 2n * margin,
    height: BigInt(height) + 2n * margin,
  };
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class Spotlight {
  private outlined?: Place;
  private timer = 0;

  constructor(private stage: Stage) {
    stage.overlays.add((pen, palette) => {
      if (!this.outlined) return;
      pen.strokeStyle = palette.seams[0];
      pen.lineWidth = 2;
      pen.beginPath();
      traceBox(pen, stage.camera, boxAround(this.outlined, 1n));
      pen.stroke();
    });
  }

  visit(place: Place): void {
    this.flyTo(place);
    this.outline(place);
  }

  flyTo(place: Place): void {
    const { stage } = this;
    stage.moved();
    stage.glide((camera) => camera.fit(boxAround(place, SURROUNDINGS), FILLING), FLIGHT_MS);
  }

  /** Stops once anything else is shown, or the page is left. `present` is the world's generation. */
  async replay(born: bigint, present: bigint, place?: Place): Promise<void> {
    const { feed } = this.stage;
    const last = born + GENERATIONS_AFTER < present ? born + GENERATIONS_AFTER : present;
    this.outline(undefined);
    for (let at = born > GENERATIONS_BEFORE ? born - GENERATIONS_BEFORE : 0n; at <= last; at++) {
      const past: Past = { generation: String(at) };
      const isWanted = (): boolean => feed.past.value === past && this.stage.isMounted;
      feed.show(past);
      do await pause(FRAME_MS);
      while (isWanted() && feed.pastState.value === "loading");
      if (isWanted() && at === born) {
        this.outline(place);
        await pause(BIRTH_MS);
      }
      if (!isWanted() || feed.pastState.value !== "shown") return;
    }
  }

  private outline(place: Place | undefined): void {
    this.outlined = place;
    this.stage.redraw();
    clearTimeout(this.timer);
    if (place) this.timer = window.setTimeout(() => this.outline(undefined), OUTLINE_MS);
  }
}
