/** Follows the engine's work on the server, which stops soon after nobody asks for more. */
import { useEffect, useState } from "preact/hooks";
import { post, randomId } from "../../../net/api";
import type { Schemas } from "../../../net/types";
import type { Color } from "../../board/points";
import { t } from "./messages";

/** Stepping quickly through a game starts no search. */
const SETTLE_MS = 180;
/** The engine expects a result of 1 / (1 + exp(-score / SCORE_SCALE)). */
const SCORE_SCALE = 200;

/** For one side. */
export type Score = Omit<BestLine, "moves">;

export type BestLine = Schemas["BestLine"];

export function opposite(color: Color): Color {
  return color === "black" ? "white" : "black";
}

/** Black's share of a bar or a graph, from 0 to 1. Only a forced win fills it. */
export function blackShare({ score, wins_in, loses_in }: Score, color: Color): number {
  const likely = 0.05 + 0.9 / (1 + Math.exp(-score / SCORE_SCALE));
  const share = wins_in !== undefined ? 1 : loses_in !== undefined ? 0 : likely;
  return color === "black" ? share : 1 - share;
}

/** "Black wins in 3", or a number that is positive when black leads. */
export function scoreText({ score, wins_in, loses_in }: Score, color: Color): string {
  const n = wins_in ?? loses_in;
  const winner = t(wins_in === undefined ? opposite(color) : color);
  if (n !== undefined) return t(n ? "winsIn" : "hasWon", { color: winner, n });
  const tenths = Math.round((color === "black" ? score : -score) / 10);
  return `${tenths > 0 ? "+" : tenths < 0 ? "−" : ""}${(Math.abs(tenths) / 10).toFixed(1)}`;
}

/** The latest answer to `question`, asked again for as long as the server is `searching`. */
export function useFollowed<Answer>(path: string, question: object | null) {
  type State = { key?: string; answer?: Answer & { searching: boolean }; error?: unknown };
  const [follow] = useState(randomId);
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<State>({});
  const key = JSON.stringify([question, attempt]);
  useEffect(() => {
    if (!question) return;
    const stop = new AbortController();
    async function ask(): Promise<void> {
      const answer = await post<State["answer"]>(path, { ...question, follow }, stop.signal);
      stop.signal.throwIfAborted();
      setState({ key, answer });
      if (answer?.searching) return ask();
    }
    const fail = (error: unknown) => stop.signal.aborted || setState({ key, error });
    const timer = setTimeout(() => void ask().catch(fail), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [key]);
  const { answer, error }: State = state.key === key ? state : {};
  return { answer, error, retry: () => setAttempt(attempt + 1) };
}
