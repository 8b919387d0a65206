/** What the keys do in a solver's grid. Letters, Space and "." also arrive as text. */
import { rulesOf, type Way } from "../grid/strip";
import type { Sheet } from "../types";
import { arrow } from "./moves";
import type { Solver } from "./solver";
import type { Script } from "./typing";

const SPELLED_OUT_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

export function scriptOf(sheet: Sheet): Script {
  const isChinese = sheet.language === "zh";
  const waitsForChoice =
    isChinese || sheet.entries.every(({ clue }) => SPELLED_OUT_SCRIPT.test(clue));
  return { isChinese, waitsForChoice, takesDigits: rulesOf(sheet).hasTrimmings };
}

/** False for a key that is not a move. */
export function press(
  solver: Solver,
  { key, shiftKey, ctrlKey, altKey, metaKey }: KeyboardEvent,
  way: Way | undefined,
): boolean {
  if (key === "Backspace" && (ctrlKey || altKey)) solver.clearWord();
  else if (ctrlKey || altKey || metaKey) return false;
  else if (way) solver.move((puzzle, cursor) => arrow(puzzle, cursor, way));
  else if (key === "Tab" || key === "Enter") solver.step(shiftKey ? -1 : 1);
  else if (key === " ") solver.turn();
  else if (key === "Home") solver.move((_, { word }) => ({ word, index: 0 }));
  else if (key === "End") solver.move((_, { word }) => ({ word, index: word.path.length - 1 }));
  else if (key === "Backspace") solver.backspace();
  else if (key === "Delete") solver.clear();
  else return false;
  return true;
}
