/** For the wall: how to join, and the class's strip filling up. It shows no answer and no verdict. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { useRoom } from "../../net/room";
import { Icon } from "../../ui/Icon";
import { Loading, Notice } from "../../ui/Notice";
import { QrCode } from "../../ui/QrCode";
import { FlatGrid } from "../grid/FlatGrid";
import type { Square } from "../grid/signs";
import { cellAt, rulesOf } from "../grid/strip";
import { t as solving } from "../messages";
import { arcsByCell, colourOf, namesIn, showArcs } from "../solve/classwork";
import { puzzleOf, type Puzzle } from "../solve/moves";
import { fold, squaresOf } from "../solve/sheet";
import { StripView } from "../strip3d/StripView";
import type { Cell, Sheet } from "../types";
import { formatDuration } from "../wording";
import {
  inviteLinkOf,
  nameOfAssignment,
  pathOf,
  useAssignment,
  type Assignment,
} from "./assignment";
import "./assignment.css";
import { t } from "./messages";
import { Dealer } from "./SharedGrid";

const ROLL_TICK_MS = 100;
const LAP_MS = 40000;
const NO_WORD: number[] = [];

function RollingStrip({ puzzle, squares }: { puzzle: Puzzle; squares: Square[] }) {
  const [roll, setRoll] = useState(0);
  useEffect(() => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const startMs = performance.now();
    const columns = (): number => (puzzle.length * (performance.now() - startMs)) / LAP_MS;
    const timer = setInterval(() => setRoll(columns()), ROLL_TICK_MS);
    return () => clearInterval(timer);
  }, [puzzle]);
  return (
    <StripView
      {...{ strip: puzzle, entries: puzzle.words, squares }}
      cursor={-1}
      word={NO_WORD}
      nudge={roll}
    />
  );
}

function Legend({ sheet, squares }: { sheet: Sheet; squares: Square[] }) {
  const isFilled = (place: Cell) => squares[cellAt(sheet, place)]?.letter;
  return (
    <ul class="projector-arcs">
      {sheet.classwork?.arcs.map(({ cells, open }, arc) => (
        <li key={arc} style={{ "--arc": colourOf(arc) }}>
          <bdi class="truncate">
            {open ? t("arc.open", { n: arc + 1 }) : arc + 1} · {namesIn(sheet, arc).join(", ")}
          </bdi>
          <div class="class-bar" aria-hidden="true">
            <i style={{ width: `${(100 * cells.filter(isFilled).length) / cells.length}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function Door({ view }: { view: Assignment }) {
  return view.closed ? null : (
    <div class="projector-door">
      <QrCode text={inviteLinkOf(view)} label={t("qrCode")} />
      <strong>{t("scan")}</strong>
      <small>{inviteLinkOf(view)}</small>
    </div>
  );
}

function Names({ view: { pupils = [], shared } }: { view: Assignment }) {
  const solved = pupils.filter((pupil) => pupil.solved).length;
  return (
    <>
      <h2>
        {shared ? t("joined", { n: pupils.length }) : t("solvedOf", { solved, n: pupils.length })}
      </h2>
      <ul class="projector-names">
        {pupils.map(({ player, crossword, solved }) => (
          <li key={player.id + crossword} class={solved ? "solved" : undefined}>
            {solved && <Icon name="check" />}
            <bdi>{player.name}</bdi>
          </li>
        ))}
      </ul>
    </>
  );
}

function SharedWall({ view, id }: { view: Assignment; id: string }) {
  const { room, view: sheet, error } = useRoom(id, fold);
  const puzzle = useMemo(() => sheet && puzzleOf(sheet), [sheet?.id]);
  if (!sheet || !puzzle || error) return <Loading error={error} />;
  if (!sheet.classwork?.arcs.length)
    return (
      <div class="projector-lobby">
        <Door view={view} />
        <div class="stack">
          <Names view={view} />
          <Dealer {...{ room, sheet }} />
        </div>
      </div>
    );
  const squares = squaresOf(sheet).map(({ letter, pencil }): Square => ({ letter, pencil }));
  const arcs = arcsByCell(sheet);
  const filled = [...arcs.keys()].filter((cell) => squares[cell]?.letter);
  showArcs(squares, arcs, filled);
  return (
    <div class="projector-wall">
      {rulesOf(sheet).hasSeam ? (
        <RollingStrip {...{ puzzle, squares }} />
      ) : (
        <FlatGrid strip={puzzle} entries={puzzle.words} squares={squares} reservedHeight={110} />
      )}
      <div class="stack">
        <h2 aria-live="polite">
          {sheet.solved
            ? solving("solvedIn", { time: formatDuration(sheet.timer.elapsed_ms) })
            : solving("progress", { percent: Math.floor((100 * filled.length) / arcs.size) })}
        </h2>
        <Legend {...{ sheet, squares }} />
        {!sheet.solved && <Door view={view} />}
      </div>
    </div>
  );
}

export function ProjectorPage({ id }: { id: string }) {
  const { view, error } = useAssignment(id);
  const screen = useRef<HTMLDivElement>(null);
  useTitle(view && nameOfAssignment(view));
  if (!view || error) return <Loading error={error} />;
  if (view.role !== "owner") return <Notice text={t("teacherOnly")} />;
  const toggleFullScreen = (): void =>
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : screen.current?.requestFullscreen());
  return (
    <div class="projector stack" ref={screen}>
      <header class="row">
        <a class="button quiet square" href={pathOf(id)} aria-label={t("toClass")}>
          <Icon name="back" />
        </a>
        <h1 class="grow truncate">
          <bdi>{nameOfAssignment(view)}</bdi>
        </h1>
        {document.fullscreenEnabled && (
          <button onClick={toggleFullScreen}>{t("fullScreen")}</button>
        )}
      </header>
      {view.shared && view.crossword ? (
        <SharedWall key={view.crossword} view={view} id={view.crossword} />
      ) : (
        <div class="projector-lobby">
          <Door view={view} />
          <div class="stack">
            <Names view={view} />
          </div>
        </div>
      )}
    </div>
  );
}
