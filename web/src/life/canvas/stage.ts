/** A canvas that shows a world. It draws outside the component tree, at most once a screen frame. */
import { isDark } from "../../app/theme";
import { Store } from "../../ui/store";
import type { Bounds, Geometry } from "../types";
import { boxOfBounds, Camera } from "./camera";
import { CellLayer, type Pen } from "./cells";
import { boxOfSpace, drawEdges } from "./edges";
import { Feed } from "./feed";
import { paletteFor, type Palette } from "./palette";

const EMPTY_VIEW = { x: -20n, y: -15n, width: 40n, height: 30n };
const MARGIN_PIXELS = 48;
const GLIDE_MS = 140;
const LARGEST_FITTED_SPACE = 4096;

export class Stage {
  readonly camera = new Camera();
  readonly feed: Feed;
  /** Of the picture that is shown, which may be from the past. */
  readonly geometry: Store<Geometry>;
  /** Counts the camera's moves. */
  readonly moves = new Store(0);
  /** Counts those that a person made. */
  readonly handMoves = new Store(0);
  /** Drawn over the cells, in order. */
  readonly overlays = new Set<(pen: Pen, palette: Palette) => void>();

  private canvas?: HTMLCanvasElement;
  private cells = new CellLayer();
  private palette: Palette;
  private frame = 0;
  private gliding?: { from: Camera; to: Camera; startMs: number; lengthMs: number };

  constructor(
    room: string,
    private presentGeometry: Geometry,
    fps: number,
    private isAlwaysDark = false,
  ) {
    const geometry = presentGeometry;
    this.geometry = new Store(geometry);
    this.feed = new Feed(room, fps);
    this.palette = paletteFor(this.isAlwaysDark || isDark.value, geometry);
    this.camera.isHexagonal = geometry.neighbourhood === "hexagonal";
  }

  /** `aim` points the camera, once the canvas has its size. Returns the function that ends it. */
  mount(canvas: HTMLCanvasElement, aim: () => void): () => void {
    this.canvas = canvas;
    this.measure(canvas);
    aim();
    this.refresh();
    const resizing = new ResizeObserver(() => {
      this.measure(canvas);
      this.refresh();
      this.draw();
    });
    const scrolling = new IntersectionObserver((entries) =>
      this.feed.setOnScreen(entries.at(-1)?.isIntersecting ?? true),
    );
    resizing.observe(canvas);
    scrolling.observe(canvas);
    const stops = [
      this.feed.start(),
      this.feed.picture.listen((picture) => {
        const geometry = picture?.description ?? this.presentGeometry;
        if (geometry === this.geometry.value) this.redraw();
        else this.show(geometry);
      }),
      isDark.listen(() => this.show(this.geometry.value)),
    ];
    return () => {
      for (const stop of stops) stop();
      resizing.disconnect();
      scrolling.disconnect();
      this.canvas = undefined;
    };
  }

  get isMounted(): boolean {
    return !!this.canvas;
  }

  setPresentGeometry(geometry: Geometry): void {
    this.presentGeometry = geometry;
    if (!this.feed.past.value) this.show(geometry);
  }

  private show(geometry: Geometry): void {
    this.geometry.set(geometry);
    this.palette = paletteFor(this.isAlwaysDark || isDark.value, geometry);
    this.camera.isHexagonal = geometry.neighbourhood === "hexagonal";
    this.refresh();
  }

  /** Shows all of a small bounded space, and otherwise all of the pattern. */
  fitted(bounds: Bounds | null, filling?: number): Camera {
    const box = bounds ? boxOfBounds(bounds) : EMPTY_VIEW;
    const { width, height } = this.geometry.value.space;
    const isSmall = Math.max(width, height) <= LARGEST_FITTED_SPACE;
    const camera = this.camera.copy();
    camera.fit(isSmall ? boxOfSpace(this.geometry.value, box) : box, filling);
    return camera;
  }

  /** Moves the camera smoothly, as `move` does the place that it is at or on its way to. */
  glide(move: (camera: Camera) => void, lengthMs = GLIDE_MS): void {
    const [from, to] = [this.camera.copy(), this.camera.copy()];
    if (this.gliding) to.match(this.gliding.to);
    move(to);
    const isAtOnce = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.gliding = { from, to, startMs: performance.now(), lengthMs: isAtOnce ? 0 : lengthMs };
    this.redraw();
  }

  /** A smooth zoom by a person, which keeps the given point where it is. */
  magnify(factor: number, left?: number, top?: number): void {
    this.handMoves.set(this.handMoves.value + 1);
    this.glide((camera) => camera.magnify(factor, left, top));
  }

  /** Call after a person has changed the camera. */
  moved(): void {
    this.gliding = undefined;
    this.handMoves.set(this.handMoves.value + 1);
    this.refresh();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.glideOn();
      this.frame = 0;
      this.draw();
      if (this.gliding) this.redraw();
    });
  }

  private glideOn(): void {
    if (!this.gliding) return;
    const { from, to, startMs, lengthMs } = this.gliding;
    const elapsedMs = performance.now() - startMs;
    if (elapsedMs < lengthMs) {
      this.camera.blend(from, to, elapsedMs / lengthMs);
    } else {
      this.camera.match(to);
      this.gliding = undefined;
    }
    this.refresh();
  }

  private refresh(): void {
    const { camera } = this;
    if (!this.canvas) return;
    this.feed.look(
      camera.visibleBox(MARGIN_PIXELS * Math.min(Math.max(camera.scale, 1), 6)),
      camera.zoom,
    );
    this.moves.set(this.moves.value + 1);
    this.redraw();
  }

  private measure(canvas: HTMLCanvasElement): void {
    this.camera.width = Math.max(canvas.clientWidth, 1);
    this.camera.height = Math.max(canvas.clientHeight, 1);
  }

  private draw(): void {
    const { camera, canvas, palette } = this;
    const pen = canvas?.getContext("2d", { alpha: false });
    if (!canvas || !pen) return;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      [canvas.width, canvas.height] = [width, height];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = palette.ground;
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    const picture = this.feed.picture.value;
    if (picture) this.cells.draw(pen, camera, picture, palette);
    drawEdges(pen, camera, this.geometry.value, palette);
    for (const overlay of this.overlays) {
      pen.save();
      overlay(pen, palette);
      pen.restore();
    }
  }
}
