import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { errorText } from "../../../i18n";
import { ApiError } from "../../../net/api";
import { IconButton } from "../../../ui/Icon";
import { preference, useStore, type Store } from "../../../ui/store";
import { atPoint, colorOfMove, type Rule } from "../../board/points";
import { Ghosts } from "../Ghosts";
import { blackShare, scoreText, useFollowed, type BestLine } from "./follow";
import { t } from "./messages";
import type { Line } from "./tree";

const LINES = 3;
const THINK_MS = 10000;

const isOnByDefault = preference("gomoku.engine", true);

interface EngineProps {
  position: { rule: Rule; size: number; moves: Line };
  isOn?: Store<boolean>;
  /** How the game has ended, if it has. */
  ending?: string;
  /** Why the engine does not search, in place of the lines. */
  excuse?: string;
  onPlay: (moves: Line) => void;
  onDraw: (drawing: ComponentChildren) => void;
}

export function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const match = error instanceof ApiError && error.problem.facts?.match;
  return (
    <p class="problem row" role="alert">
      <span class="grow">
        {errorText(error)} {match && <a href={`gomoku/${match}`}>{t("toOwnMatch")}</a>}
      </span>
      <button class="small" onClick={retry}>
        {t("retry")}
      </button>
    </p>
  );
}

function Candidates({ lines, size }: { lines: BestLine[]; size: number }) {
  return (
    <>
      {lines.map(({ moves: [point = ""] }, i) => (
        <g class={i ? "candidate" : "candidate best"} transform={atPoint(point, size)}>
          <circle r={i ? 0.37 : 0.43} />
          <text class="board-number" transform="scale(.02)">
            {i + 1}
          </text>
        </g>
      ))}
    </>
  );
}

/** The best lines of a position, as they deepen. */
export function Engine(props: EngineProps) {
  const { position, isOn = isOnByDefault, ending, excuse, onPlay, onDraw } = props;
  const { size, moves } = position;
  const isSearching = useStore(isOn) && !ending && !excuse;
  const { answer, error, retry } = useFollowed<{ lines: BestLine[]; depth: number }>(
    "gomoku/analysis",
    isSearching ? { ...position, lines: LINES, think_ms: THINK_MS } : null,
  );
  const [previewed, setPreviewed] = useState(-1);
  const lines = answer?.lines ?? [];
  const [best] = lines;
  const color = colorOfMove(moves.length);
  useLayoutEffect(() => {
    const points = lines[previewed]?.moves;
    onDraw(
      points ? (
        <Ghosts {...{ size, points }} colorOf={(i) => colorOfMove(moves.length + i)} />
      ) : (
        <Candidates {...{ size, lines }} />
      ),
    );
  }, [answer, previewed]);
  function play(line: Line): void {
    setPreviewed(-1);
    onPlay(line);
  }
  return (
    <section class="panel engine" aria-label={t("engine")}>
      <div class="row">
        <label class="row">
          <input type="checkbox" checked={isOn.value} onChange={() => isOn.set(!isOn.value)} />
          {t("engine")}
        </label>
        <strong class="engine-score grow digits">
          {ending ?? (best && scoreText(best, color))}
        </strong>
        <small class={answer?.searching ? "digits searching" : "digits"}>
          {best && t("depth", { n: answer?.depth ?? 0 })}
        </small>
      </div>
      {isOn.value && (
        <div class="engine-body">
          {excuse && !ending && <p class="muted">{excuse}</p>}
          {error !== undefined && <Failure {...{ error, retry }} />}
          {isSearching && error === undefined && (
            <div class="engine-bar">
              <div style={{ width: `${(best ? blackShare(best, color) : 0.5) * 100}%` }} />
            </div>
          )}
          <ol onPointerLeave={() => setPreviewed(-1)}>
            {lines.map((line, i) => (
              <li
                class="row"
                onPointerMove={({ pointerType }) => pointerType === "mouse" && setPreviewed(i)}
              >
                <button class="quiet grow" onClick={() => play(line.moves.slice(0, 1))}>
                  <strong class="digits">{scoreText(line, color)}</strong>
                  <span class="truncate">{line.moves.join(" ")}</span>
                </button>
                <IconButton name="last" label={t("playLine")} onClick={() => play(line.moves)} />
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
