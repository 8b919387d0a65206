/** Tells the solver what others do, and a screen reader where the cursor is. */
import { useEffect, useRef } from "preact/hooks";
import { me } from "../../net/session";
import { announce, toast } from "../../ui/toast";
import type { Square } from "../grid/signs";
import { cellAt } from "../grid/strip";
import { t } from "../messages";
import { clueOf, nameOf, routeOf } from "../wording";
import { cellOf, cursorsAt, isFinished, type Cursor, type Word } from "./moves";
import type { SheetEvent } from "./sheet";
import type { Solver } from "./solver";

/** Quick typing is not talked over. */
const SETTLE_MS = 250;

function spell({ path }: Word, squares: Square[]): string {
  return path.map((cell) => squares[cell]?.letter || t("blank")).join(" ");
}

function describe(cursor: Cursor, squares: Square[], isNewWord: boolean): string {
  const { word, index } = cursor;
  const { letter, verdict, pencil } = squares[cellOf(cursor)] ?? {};
  const parts = [
    ...(isNewWord ? [nameOf(word), clueOf(word), routeOf(word), spell(word, squares)] : []),
    t("position", { n: index + 1, count: word.path.length }),
    letter || t("blank"),
    pencil && t("pencil"),
    verdict && t(verdict),
  ];
  return parts.filter(Boolean).join(". ");
}

function tellOf(solver: Solver, event: SheetEvent): void {
  // A whole class would never let one hear the end of a sentence.
  if (solver.sheet.classwork?.shared) return;
  if (!("player" in event) || event.player.id === me.value?.id) return;
  const { name } = event.player;
  if (event.type === "checked" || event.type === "revealed")
    toast(t(`${event.type}.${event.scope}`, { name }));
  const last = event.type === "written" && event.cells.at(-1);
  if (!last) return;
  const squares = solver.squares();
  for (const { word } of cursorsAt(solver.puzzle, cellAt(solver.puzzle, [last.x, last.y]))) {
    if (isFinished(word, squares)) {
      announce(t("filled", { name, entry: nameOf(word), letters: spell(word, squares) }));
    }
  }
}

export function useNarration(solver: Solver, cursor: Cursor): void {
  const spokenWord = useRef<Word>();
  useEffect(() => {
    const timer = setTimeout(() => {
      announce(describe(cursor, solver.squares(), cursor.word !== spokenWord.current));
      spokenWord.current = cursor.word;
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [cursor]);
  useEffect(() => solver.room.on("event", (event) => tellOf(solver, event)), [solver]);
}
