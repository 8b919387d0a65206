/** The keyboard on a world's page. Help.tsx lists the same keys. */
import { announce, toastError } from "../../ui/toast";
import type { Tool } from "../canvas/editor";
import { isTyping } from "../files";
import { stateAt } from "../frames";
import { t } from "../messages";
import { mayControl, type World } from "../types";
import type { PageModel } from "./model";

const PAN_PIXELS = 80;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function moveCursor({ stage, editor }: PageModel, across: number, down: number): void {
  const { camera } = stage;
  const from = editor.cursor.value ?? camera.centre;
  const cell = { x: from.x + BigInt(across), y: from.y + BigInt(down) };
  const [x, y] = camera.pointOf(cell, 0.5, 0.5);
  editor.move(cell);
  if (Math.min(x, y, camera.width - x, camera.height - y) < camera.scale)
    camera.lookAt(cell, camera.scale);
  const isLive = stateAt(stage.feed.picture.value, cell.x, cell.y);
  announce(t(isLive ? "liveCell" : "deadCell", { x: String(cell.x), y: String(cell.y) }));
}

function applyTool({ stage, editor }: PageModel): void {
  if (editor.isDragging) editor.release();
  else if (!editor.takesDrags) editor.place();
  else {
    editor.press(editor.cursor.value ?? stage.camera.centre);
    // A selection stays open, for the arrows to stretch it.
    if (editor.tool.value !== "select") editor.release();
  }
}

function escape(model: PageModel): void {
  if (model.editor.tool.value !== "pan") model.editor.choose("pan");
  else if (model.panel.value) model.panel.set(undefined);
  else if (model.stage.feed.past.value) model.stage.feed.show(undefined);
}

function actionsOf(model: PageModel, world: World): Record<string, (() => void) | false> {
  const { editor, room } = model;
  const mayEdit = world.role !== "viewer";
  const choose = (tool: Tool) => (): void => editor.choose(tool);
  return {
    " ": mayControl(world) && (() => room.act(world.running ? "pause" : "run")),
    n: mayControl(world) && (() => room.act("step", { generations: world.stride })),
    v: choose("pan"),
    d: mayEdit && choose("draw"),
    e: mayEdit && choose("erase"),
    s: choose("select"),
    l: mayEdit && (() => model.toggle("library")),
    h: () => model.toggle("history"),
    "?": () => model.toggle("help"),
    r: () => editor.turnStamp("rotate"),
    x: () => editor.turnStamp("flip"),
    f: () => model.fitting.toggle(),
    z: () => model.toggleFreeze(),
    "+": () => model.stage.magnify(2),
    "=": () => model.stage.magnify(2),
    "-": () => model.stage.magnify(0.5),
    enter: () => applyTool(model),
    delete: () => editor.eraseSelection(),
    backspace: () => editor.eraseSelection(),
    escape: () => escape(model),
  };
}

export function handleKey(event: KeyboardEvent, model: PageModel, world: World): void {
  const { editor, stage } = model;
  const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
  const target = event.target instanceof Element ? event.target : null;
  const belongsToTarget =
    (isTyping(event) && key !== "escape") ||
    (target?.closest("button, a, summary") && (key === " " || key === "enter")) ||
    (target?.closest("aside") && arrow);
  if (belongsToTarget || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z" && !event.shiftKey) editor.undo();
    else if ((key === "c" || key === "x") && editor.selection.value)
      editor.copy().then(() => key === "x" && editor.eraseSelection(), toastError);
    else return;
  } else if (arrow) {
    const stride = event.shiftKey ? 8 : 1;
    if (editor.tool.value === "pan")
      stage.camera.pan(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);
    else moveCursor(model, arrow[0] * stride, arrow[1] * stride);
    stage.moved();
  } else {
    const action = actionsOf(model, world)[key];
    if (!action) return;
    action();
  }
  event.preventDefault();
}
