/** Fits the view to the pattern, and keeps it so until someone moves the view or takes a tool. */
import { get } from "../../net/api";
import { Store } from "../../ui/store";
import { toastError } from "../../ui/toast";
import type { World } from "../types";
import type { Camera } from "./camera";
import type { Stage } from "./stage";

const FOLLOW_EVERY_MS = 400;
/** How far the view may be from a fit before it moves: by factors of scale, and as a part of it. */
const [MOST_CLOSER, MOST_FURTHER, MOST_ASIDE] = [1.15, 1.6, 0.06];

/** The part of the canvas that a fit fills. A pattern that is running will need room to grow. */
export function fillingOf({ running, space }: World): number | undefined {
  return running && space.kind === "unbounded" ? 0.6 : undefined;
}

/** Moves `camera` to `fitted` only as far as needed, so that an oscillator does not shake it. */
function catchUp(camera: Camera, fitted: Camera): void {
  const ratio = camera.scale / fitted.scale;
  if (ratio > MOST_CLOSER || ratio < 1 / MOST_FURTHER) {
    camera.match(fitted);
    return;
  }
  const [right, down] = camera.offsetOf(fitted);
  if (Math.abs(right) > camera.width * MOST_ASIDE || Math.abs(down) > camera.height * MOST_ASIDE)
    camera.pan(-right, -down);
}

export class Fitting {
  readonly isOn = new Store(false);
  private isWaiting = false;
  private isStale = false;

  constructor(
    private room: string,
    private stage: Stage,
    private everyMs = FOLLOW_EVERY_MS,
  ) {
    stage.handMoves.listen(() => this.isOn.set(false));
    stage.feed.picture.listen(() => this.follow());
  }

  toggle(): void {
    this.isOn.set(!this.isOn.value);
    if (this.isOn.value) this.aim(true).catch(toastError);
  }

  /** Frames do not tell the bounds, so the view is asked for them, at a low rate. */
  private follow(): void {
    this.isStale = this.isWaiting;
    if (!this.isOn.value || this.isWaiting) return;
    this.aim(false).catch(() => this.isOn.set(false));
  }

  private async fittedCamera(): Promise<Camera> {
    const past = await this.stage.feed.describePast();
    if (past) return this.stage.fitted(past.bounds);
    const world = await get<World>(`worlds/${this.room}`);
    return this.stage.fitted(world.bounds, fillingOf(world));
  }

  private async aim(isExact: boolean): Promise<void> {
    this.isWaiting = true;
    try {
      const fitted = await this.fittedCamera();
      const move = (camera: Camera): void =>
        isExact ? camera.match(fitted) : catchUp(camera, fitted);
      if (this.isOn.value) this.stage.glide(move, FOLLOW_EVERY_MS);
    } finally {
      setTimeout(() => {
        this.isWaiting = false;
        if (this.isStale) this.follow();
      }, this.everyMs);
    }
  }
}
