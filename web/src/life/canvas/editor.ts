/** The tools that change a world, and what they show before the server has answered. */
import { ApiError, get } from "../../net/api";
import type { Schemas } from "../../net/types";
import { copyText } from "../../ui/Copy";
import { Store } from "../../ui/store";
import { announce, toast, toastError } from "../../ui/toast";
import { stateAt } from "../frames";
import { t } from "../messages";
import { flipped, readShape, rotated, writeShape, type Shape } from "../shapes";
import type { WorldRoom } from "../types";
import { boxBetween, boxToText, type Box, type Cell } from "./camera";
import { cellTracer, type Pen } from "./cells";
import { boxOfSpace, traceBox } from "./edges";
import { queryOf } from "./feed";
import type { Palette } from "./palette";
import type { Stage } from "./stage";

export type Tool = "pan" | "draw" | "erase" | "select" | "stamp";

/** Cells drawn together, by "x,y". */
type Stroke = Map<string, Cell & { state: number }>;

/** A state, or for History and Super the mark that suits each cell, live or dead. */
export type Ink = number | "mark";

interface Placing {
  shape: Shape;
  corner: Cell;
}

const LEAST_DRAWING_SCALE = 1;
const ERASER_PIXELS = 14;
const MOST_STROKE_CELLS = 10000;
/** Odd states are live, and the one before this is its live twin. */
const MARKED_OFF = 4;
const PENDING_ALPHA = 0.5;
/** A confirmed change stays outlined until its frame can have come. */
const LINGER_MS = 120;

export class Editor {
  readonly tool = new Store<Tool>("pan");
  readonly ink = new Store<Ink>(1);
  readonly selection = new Store<Box | undefined>(undefined);
  readonly stamp = new Store<Shape | undefined>(undefined);
  /** The cell under the pointer, or where the keyboard has moved to. */
  readonly cursor = new Store<Cell | undefined>(undefined);
  /** Counts the times that a tool was taken or put to the canvas. */
  readonly uses = new Store(0);
  /** Whether the server is thought to have an edit of this person's to take back. */
  readonly hasEdits = new Store(false);
  /** The strokes drawn while the view is frozen, which are sent as one edit when it thaws. */
  readonly sketch = new Store<Stroke[]>([]);

  private drag?: { start: Cell; last: Cell; ink: Ink; stroke: Stroke };

  private inkedRule: string;
  private unconfirmed = new Set<Stroke | Placing>();

  constructor(
    private room: WorldRoom,
    private stage: Stage,
  ) {
    this.inkedRule = stage.geometry.value.rule;
    stage.overlays.add((pen, palette) => this.draw(pen, palette));
    for (const store of [this.tool, this.selection, this.stamp, this.cursor, this.sketch])
      store.listen(() => stage.redraw());
    stage.geometry.listen(({ rule }) => {
      if (rule !== this.inkedRule) this.ink.set(1);
      this.inkedRule = rule;
    });
    stage.feed.isFrozen.listen((isFrozen) => {
      if (isFrozen) return;
      // A sketch has any number of strokes, and a message a limited size.
      const cells = [...new Map(this.sketch.value.flatMap((stroke) => [...stroke]))];
      while (cells.length) this.sendStroke(new Map(cells.splice(0, MOST_STROKE_CELLS)));
      this.sketch.set([]);
    });
  }

  /** Whether a drag works with the tool, rather than panning. */
  get takesDrags(): boolean {
    return this.tool.value !== "pan" && this.tool.value !== "stamp";
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  choose(tool: Tool): void {
    this.cancel();
    this.selection.set(undefined);
    this.tool.set(tool);
    this.uses.set(this.uses.value + 1);
  }

  hold(shape: Shape): void {
    this.choose("stamp");
    this.stamp.set(shape);
    this.cursor.set(this.stage.camera.centre);
  }

  turnStamp(how: "rotate" | "flip"): void {
    const turn = how === "rotate" ? rotated : flipped;
    this.stamp.set(this.stamp.value && turn(this.stamp.value, this.stage.camera.isHexagonal));
  }

  press(cell: Cell): void {
    const tool = this.tool.value;
    if (tool !== "select" && !this.mayEdit()) return;
    if (tool !== "select" && this.stage.camera.scale < LEAST_DRAWING_SCALE) {
      toast(t("zoomToDraw"));
      return;
    }
    // Drawing from a cell that has the state already erases.
    const ink = tool === "draw" && this.stateOf(cell) !== this.ink.value ? this.ink.value : 0;
    this.uses.set(this.uses.value + 1);
    this.drag = { start: cell, last: cell, ink, stroke: new Map() };
    this.move(cell);
  }

  move(cell: Cell): void {
    const { drag } = this;
    const { x, y } = this.cursor.value ?? {};
    if (x !== cell.x || y !== cell.y) this.cursor.set(cell);
    if (!drag) return;
    if (this.tool.value === "select") {
      this.selection.set(boxBetween(drag.start, cell));
      return;
    }
    const [across, down] = [Number(cell.x - drag.last.x), Number(cell.y - drag.last.y)];
    const steps = Math.min(Math.max(Math.abs(across), Math.abs(down), 1), MOST_STROKE_CELLS);
    for (let i = 0; i <= steps; i++) {
      const along = (distance: number): bigint => BigInt(Math.round((distance * i) / steps));
      this.dab(drag.stroke, drag.last.x + along(across), drag.last.y + along(down), drag.ink);
    }
    drag.last = cell;
    this.stage.redraw();
  }

  /** A stroke is sent whole, so that a running world does not eat it as it is drawn. */
  release(): void {
    const stroke = this.drag?.stroke;
    this.drag = undefined;
    if (!stroke?.size) return;
    if (this.stage.feed.isFrozen.value) this.sketch.set([...this.sketch.value, stroke]);
    else this.sendStroke(stroke);
  }

  cancel(): void {
    if (this.drag) this.selection.set(undefined);
    this.drag = undefined;
    this.stage.redraw();
  }

  place(): void {
    const placing = this.placing();
    if (!placing || !this.mayEdit()) return;
    const { shape, corner } = placing;
    if (this.stage.feed.isFrozen.value) this.stage.feed.show(undefined);

    const args = { pattern: writeShape(shape), x: `${corner.x}`, y: `${corner.y}` };
    this.send("stamp", args, placing);
  }

  /** Copies the selection as RLE. With `andHold`, it becomes the stamp instead. */
  async copy(andHold = false): Promise<void> {
    const box = this.selection.value;
    if (!box) return;
    const query = queryOf({ ...boxToText(box), ...this.stage.feed.past.value });
    const rle = await get<string>(`worlds/${this.room.id}/export?${query}`);
    const shape = andHold ? readShape(rle) : undefined;
    if (shape?.dots.length) this.hold(shape);
    else if (andHold) toast(t(shape ? "stampEmpty" : "selectionTooLarge"), true);
    else copyText(rle.replace(/^#CXRLE.*\n/, ""));
  }

  eraseSelection(): void {
    const box = this.selection.value;
    if (box && this.mayEdit()) this.send("erase", boxToText(box), new Map());
  }

  /** Turns each `[from, to]` of states, in the selection or else everywhere. */
  repaint(states: (readonly [number, number])[]): void {
    const box = this.selection.value;
    if (this.mayEdit()) this.send("repaint", { ...(box && boxToText(box)), states }, new Map());
  }

  undo(): void {
    const sketch = this.sketch.value;
    if (sketch.length) this.sketch.set(sketch.slice(0, -1));
    else if (this.mayEdit()) this.undoOnServer().catch(toastError);
  }

  private async undoOnServer(): Promise<void> {
    this.stage.feed.show(undefined);
    try {
      const result = await this.room.command<Schemas["WorldReply"]>("undo");
      this.hasEdits.set(result.may_undo_more ?? false);
      announce(t("changed"));
    } catch (error) {
      if (error instanceof ApiError && error.code === "nothing_to_undo") this.hasEdits.set(false);
      throw error;
    }
  }

  private mayEdit(): boolean {
    const { past, isFrozen } = this.stage.feed;
    const isPast = past.value !== undefined && !isFrozen.value;
    if (isPast) toast(t("pastIsFixed"));
    return !isPast;
  }

  private stateOf({ x, y }: Cell): number {
    const drawn = [...this.unconfirmed, ...this.sketch.value]
      .map((each) => (each instanceof Map ? each.get(`${x},${y}`) : undefined))
      .filter(Boolean)
      .at(-1);
    return drawn?.state ?? stateAt(this.stage.feed.picture.value, x, y) ?? 0;
  }

  private get eraserReach(): number {
    if (this.tool.value !== "erase") return 0;
    return Math.floor(ERASER_PIXELS / 2 / Math.max(this.stage.camera.scale, LEAST_DRAWING_SCALE));
  }

  private isInSpace({ x, y }: Cell): boolean {
    const space = boxOfSpace(this.stage.geometry.value, { x, y, width: 1n, height: 1n });
    const [across, down] = [x - space.x, y - space.y];
    return across >= 0 && down >= 0 && across < space.width && down < space.height;
  }

  private dab(stroke: Stroke, middle: bigint, row: bigint, ink: Ink): void {
    const reach = BigInt(this.eraserReach);
    for (let y = row - reach; y <= row + reach; y++) {
      for (let x = middle - reach; x <= middle + reach && stroke.size < MOST_STROKE_CELLS; x++) {
        const state = ink === "mark" ? MARKED_OFF - (this.stateOf({ x, y }) % 2) : ink;
        if (this.isInSpace({ x, y })) stroke.set(`${x},${y}`, { x, y, state });
      }
    }
  }

  private sendStroke(stroke: Stroke): void {
    const cells = [...stroke.values()];
    const set = cells
      .filter(({ state }) => state)
      .map(({ x, y, state }) => [`${x}`, `${y}`, ...(state > 1 ? [state] : [])]);
    const clear = cells.filter(({ state }) => !state).map(({ x, y }) => [`${x}`, `${y}`]);
    if (cells.length) this.send("edit", { set, clear }, stroke);
  }

  private send(name: string, args: object, shown: Stroke | Placing): void {
    this.unconfirmed.add(shown);
    this.stage.redraw();
    void this.room
      .command(name, args)
      .then(() => this.hasEdits.set(true))
      .then(() => announce(t("changed")), toastError)
      .then(() => new Promise((resolve) => setTimeout(resolve, LINGER_MS)))
      .then(() => {
        this.unconfirmed.delete(shown);
        this.stage.redraw();
      });
  }

  private placing(): Placing | undefined {
    const [shape, cursor] = [this.stamp.value, this.cursor.value];
    if (this.tool.value !== "stamp" || !shape || !cursor) return undefined;
    const half = (side: number): bigint => BigInt(Math.floor(side / 2));
    return { shape, corner: { x: cursor.x - half(shape.width), y: cursor.y - half(shape.height) } };
  }

  private drawPending(pen: Pen, palette: Palette, pending: Stroke | Placing): void {
    const { camera } = this.stage;
    const [live, dead] = [new Path2D(), new Path2D()];
    if (pending instanceof Map) {
      const trace = cellTracer(camera, camera.centre);
      for (const { x, y, state } of pending.values())
        trace(state ? live : dead, Number(x - camera.centre.x), Number(y - camera.centre.y));
    } else {
      const trace = cellTracer(camera, pending.corner);
      for (const [x, y] of pending.shape.dots) trace(live, x, y);
    }
    pen.globalAlpha = 0.8;
    pen.fillStyle = palette.outside;
    pen.fill(dead);
    pen.globalAlpha = this.unconfirmed.has(pending) ? PENDING_ALPHA : 0.8;
    pen.fillStyle = palette.marker;
    pen.fill(live);
  }

  private draw(pen: Pen, palette: Palette): void {
    const { camera } = this.stage;
    for (const pending of [
      ...this.unconfirmed,
      ...this.sketch.value,
      this.drag?.stroke,
      this.placing(),
    ])
      if (pending) this.drawPending(pen, palette, pending);
    const [cursor, selection] = [this.cursor.value, this.selection.value];
    pen.strokeStyle = pen.fillStyle = palette.marker;
    pen.lineWidth = 1.5;
    pen.beginPath();
    if (selection) {
      traceBox(pen, camera, selection);
      pen.globalAlpha = 0.1;
      pen.fill();
    }
    if (cursor && this.takesDrags) {
      const reach = BigInt(this.eraserReach);
      const corner = (by: bigint): Cell => ({ x: cursor.x + by, y: cursor.y + by });
      if (reach) traceBox(pen, camera, boxBetween(corner(-reach), corner(reach)));
      else cellTracer(camera, cursor)(pen, 0, 0);
    }
    pen.globalAlpha = 1;
    pen.stroke();
  }
}
