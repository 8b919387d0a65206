import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../../../net/api";
import type { Answer } from "../../../net/types";
import { blackShare, scoreText } from "./follow";
import { t } from "./messages";
import type { Line } from "./tree";

const SIGNS = { mistake: "?", blunder: "??", "missed-win": "×", "losing-move": "??" };

export type JudgedMove = Answer<"reviewGame">["moves"][number];

export function MarkSign({ move }: { move?: JudgedMove }) {
  if (!move?.mark) return null;
  return (
    <b class={`mark ${move.mark}`} role="img" title={t(move.mark)} aria-label={t(move.mark)}>
      {SIGNS[move.mark]}
    </b>
  );
}

interface ReviewProps {
  game: Line;
  /** So many of its first moves only lay out a position. */
  setup: number;
  /** The last moves of the game, and all of them once the review is done. */
  judged: JudgedMove[];
  /** How many moves of the game are on the board. */
  shown: number;
  onVisit: (moves: Line) => void;
}

/** Black fills it from below, as far as black leads after each move. */
function Graph({ game, setup, judged, shown, onVisit }: ReviewProps) {
  const left = (number: number): number => (100 * (number - setup)) / (game.length - setup);
  const top = (move: JudgedMove): number => 100 - 100 * blackShare(move, move.color);
  const start = left((judged[0]?.number ?? game.length + 1) - 1);
  const curve = judged.map((move) => `L${left(move.number)} ${top(move)}`).join("");
  function choose(event: PointerEvent & { currentTarget: Element }): void {
    if (!event.buttons) return;
    const box = event.currentTarget.getBoundingClientRect();
    const number = Math.round(((event.clientX - box.left) / box.width) * (game.length - setup));
    onVisit(game.slice(0, setup + Math.max(0, number)));
  }
  return (
    <svg
      class="review-graph"
      role="img"
      aria-label={t("graph")}
      onPointerDown={choose}
      onPointerMove={choose}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="for-white" d={`M${start} 0H100V100H${start}z`} />
        <path class="for-black" d={`M${start} 100V50${curve}V100z`} />
      </svg>
      <line class="even" x2="100%" y1="50%" y2="50%" />
      <line class="now" x1={`${left(shown)}%`} x2={`${left(shown)}%`} y2="100%" />
      {judged.map(
        (move) =>
          move.mark && (
            <circle
              class={`mark ${move.mark}`}
              cx={`${left(move.number)}%`}
              cy={`${top(move)}%`}
              r={5}
            />
          ),
      )}
    </svg>
  );
}

function Moment({ move, game, setup, shown, onVisit }: ReviewProps & { move: JudgedMove }) {
  const { number, color, point, mark, better } = move;
  const [instead = ""] = better?.moves ?? [];
  return (
    <li class="row">
      <button
        class="quiet grow"
        aria-current={shown === number || undefined}
        onClick={() => onVisit(game.slice(0, number))}
      >
        <span class={`chip ${color}`}>{number - setup}</span>
        {point}
        <span class={`mark ${mark}`}>{mark && t(mark)}</span>
      </button>
      {better && (
        <button
          class="small"
          title={scoreText(better, color)}
          onClick={() => onVisit([...game.slice(0, number - 1), instead])}
        >
          {t(better.wins_in ? "betterWins" : "better", { point: instead, n: better.wins_in ?? 0 })}
        </button>
      )}
    </li>
  );
}

export function Review(props: ReviewProps & { isDone: boolean; withheld: number }) {
  const { game, setup, judged, isDone, withheld } = props;
  const moments = judged.filter(({ mark }) => mark);
  const list = useRef<HTMLOListElement>(null);
  // The moves that decided the game are its last ones.
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [isDone]);
  return (
    <>
      <Graph {...props} />
      {(!isDone || !moments.length) && (
        <p class="muted" role="status" aria-busy={!isDone}>
          {isDone
            ? t("noMistakes")
            : t("reviewing", { n: judged.length, total: game.length - setup })}
        </p>
      )}
      {withheld > 0 && <small>{t("withheld", { n: withheld })}</small>}
      <ol
        ref={list}
        class="review-moments"
        aria-label={t("moments")}
        hidden={!isDone || !moments.length}
      >
        {moments.map((move) => (
          <Moment {...props} move={move} />
        ))}
      </ol>
    </>
  );
}

/** Offers the part of a game that comes after its likeness to a running match. */
export function LaterMoves(props: {
  game: Line;
  setup: number;
  error: unknown;
  onSkip: (moves: number) => void;
}) {
  const { game, setup, error, onSkip } = props;
  const stones = error instanceof ApiError && Number(error.problem.facts?.open_from);
  if (!stones) return null;
  const moves = game.flatMap((move, i) => (move === "pass" ? [] : [i + 1]))[stones - 1] ?? 0;
  return <button onClick={() => onSkip(moves)}>{t("reviewFrom", { n: moves + 1 - setup })}</button>;
}
