/** What the keys do in the editor's grid. Letters, Space and "." also arrive as text. */
import { neighbour, rulesOf, type Way } from "../grid/strip";
import type { Editor } from "./editor";
import { arrow, nextSlot, penIn } from "./pen";

/** Keys that take the focus to another part of the page. */
export type Exits = Record<"Enter" | "/" | "?" | "Escape" | "Insert", () => void>;

function pressInBend(editor: Editor, path: number[], key: string, way?: Way): boolean {
  const last = path.at(-1) ?? 0;
  if (key === "Enter") editor.finishBend();
  else if (key === "Escape") editor.bend.set(undefined);
  else if (key === "Backspace") editor.bendTo(path.at(-2) ?? last);
  else if (way) editor.bendTo(neighbour(editor.manuscript.value, last, way) ?? last);
  else return false;
  return true;
}

/** False for a key that is not the editor's. */
export function press(
  editor: Editor,
  event: KeyboardEvent,
  way: Way | undefined,
  exits: Exits,
): boolean {
  const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
  const { slot } = editor;
  const { hasSeam, hasTrimmings } = rulesOf(editor.manuscript.value);
  if (key === "Backspace" && (ctrlKey || altKey)) editor.clearWord();
  // Ctrl with Alt is AltGr, which many keyboards need for "@" and "#".
  else if (metaKey || (ctrlKey && !altKey) || (altKey && key.length > 1)) return false;
  else if (editor.bend.value) return pressInBend(editor, editor.bend.value, key, way);
  else if (way) editor.move((manuscript, pen) => arrow(manuscript, pen, way));
  else if (key === "Tab")
    editor.move((manuscript, pen) => nextSlot(manuscript, pen, shiftKey ? -1 : 1));
  else if (key === " ") editor.turn();
  else if (key === "Home" && slot) editor.move(() => penIn(slot));
  else if (key === "End" && slot) editor.move(() => penIn(slot, slot.path.at(-1)));
  else if (key === "Backspace") editor.backspace();
  else if (key === "Delete") editor.clear();
  else if (key === "@" && hasSeam) editor.startLoopHere();
  else if (key === ">" && hasSeam) editor.startBend();
  else if (key === "|" && hasTrimmings) editor.toggleBar();
  else if (key === "*" && hasTrimmings) editor.toggleStyle("circled");
  else if (key in exits) exits[key as keyof Exits]();
  else return false;
  return true;
}
