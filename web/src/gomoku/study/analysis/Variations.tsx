import { useMemo } from "preact/hooks";
import { t } from "./messages";
import { setupOf, type Study } from "./study";
import {
  continued,
  countLines,
  isLibrary,
  linesOf,
  sharedLength,
  subtree,
  type Line,
} from "./tree";

const MOVES_NAMED = 12;

interface VariationsProps {
  study: Study;
  onChange: (to: Study) => void;
}

interface Row {
  title: string;
  line: Line;
  /** Its moves are named from here on. */
  after: number;
  shown: number;
}

/** Every line, each from the move at which it leaves the lines above it. */
function everyLine(study: Study): Row[] {
  const lines = linesOf(study.tree);
  return lines.map((line, i) => {
    const after = sharedLength(line, lines[i - 1] ?? line);
    const shown = i ? after + 1 : Math.min(study.shown, sharedLength(line, study.line) + 1);
    const title = i ? t("fromMove", { n: after + 1 - setupOf(study) }) : t("mainLine");
    return { title, line, after, shown };
  });
}

/** The moves that may follow the position on the board. */
function nextMoves({ tree, line, shown }: Study): Row[] {
  const moves = line.slice(0, shown);
  return subtree(tree, moves).map(({ move, next }) => ({
    title: `${move} (${t("lines", { n: countLines(next) })})`,
    line: move === line[shown] ? line : continued(tree, [...moves, move]),
    after: shown + 1,
    shown: shown + 1,
  }));
}

export function Variations({ study, onChange }: VariationsProps) {
  const isWalked = useMemo(() => isLibrary(study.tree), [study.tree]);
  const rows = isWalked ? nextMoves(study) : everyLine(study);
  if (!isWalked && rows.length < 2) return null;
  return (
    <ol class={isWalked ? "variations library" : "variations"} aria-label={t("variations")}>
      {rows.map(({ title, line, after, shown }) => (
        <li>
          <button
            class="quiet"
            aria-current={sharedLength(line, study.line) === line.length || undefined}
            onClick={() => onChange({ ...study, line, shown })}
          >
            <strong>{title}</strong>
            <span class="truncate">{line.slice(after, after + MOVES_NAMED).join(" ")}</span>
          </button>
        </li>
      ))}
      {!rows.length && <li class="muted">{t("endOfLine")}</li>}
    </ol>
  );
}
