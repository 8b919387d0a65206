/** All the boards of a round, and the organiser's way to set a result. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../gomoku/board/Board";
import { get } from "../net/api";
import type { Answer, Schemas } from "../net/types";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { markedName } from "../ui/PlayerName";
import { MatchLink } from "./MatchLink";
import { t } from "./messages";
import type { GameScore, Pairing, TournamentProps } from "./types";
import { scoreText } from "./words";

const LIVE_MS = 1000;
const RETRY_MS = 5000;
const COLORS = ["black", "white"] as const;
const NO_MOVES: string[] = [];

type WallBoard = Schemas["TournamentBoard"];
type Naming = (id: string) => string;

/** By match. It asks again for as long as a game runs and the tab is visible. */
function useBoards(id: string, round: number, isRunning: boolean): Map<string, WallBoard> {
  const [boards, setBoards] = useState<WallBoard[]>([]);
  useEffect(() => {
    const abort = new AbortController();
    let timer = 0;
    function later(delayMs: number): void {
      if (!abort.signal.aborted)
        timer = window.setTimeout(() => (document.hidden ? later(LIVE_MS) : ask()), delayMs);
    }
    function ask(): void {
      get<Answer<"getTournamentBoards">>(
        `tournaments/${id}/boards?round=${round}`,
        abort.signal,
      ).then(
        (answer) => {
          setBoards(answer.boards);
          if (isRunning) later(LIVE_MS);
        },
        () => later(RETRY_MS),
      );
    }
    ask();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [id, round, isRunning]);
  return new Map(boards.map((board) => [board.match, board]));
}

interface ResultProps extends TournamentProps {
  pairing: Pairing;
  nameOf: Naming;
  onClose: () => void;
}

function ResultDialog({ room, tournament, pairing, nameOf, onClose }: ResultProps) {
  const [result, setResult] = useState(pairing.result);
  const options: [GameScore, string][] = [
    ["black", t("result.win", { name: nameOf(pairing.black) })],
    ["white", t("result.win", { name: nameOf(pairing.white) })],
    ["draw", t("result.draw")],
    ["none", t("result.none")],
  ];
  const whileRunning = tournament.terms.rated ? "playsOn" : "callsOff";
  return (
    <Dialog title={t("setResult")} onClose={onClose}>
      <Form
        onSubmit={() => room.command("correct", { match: pairing.match, result }).then(onClose)}
      >
        <fieldset class="field">
          <legend>{t("result")}</legend>
          {options.map(([score, text]) => (
            <label class="row result-option">
              <input
                type="radio"
                name="result"
                required
                checked={score === result}
                onChange={() => setResult(score)}
              />
              {text}
            </label>
          ))}
        </fieldset>
        <small>{t(pairing.result ? "standsAsPlayed" : whileRunning)}</small>
        <button class="primary">{t("save")}</button>
      </Form>
    </Dialog>
  );
}

interface TileProps extends TournamentProps {
  number: number;
  pairing: Pairing;
  board?: WallBoard;
  nameOf: Naming;
  onCorrect: () => void;
}

function Tile({ number, pairing, board, nameOf, onCorrect, ...props }: TileProps) {
  const { terms, role } = props.tournament;
  const { moves = NO_MOVES, result, turn, players } = board ?? {};
  const picture = useMemo(
    () => <Board size={terms.size} moves={moves} line={result?.line} bare label="" />,
    [moves.join(), Boolean(result)],
  );
  const isSwapped = players?.white?.id === pairing.black;
  const title = t("board", { n: number });
  const { reason = "played" } = pairing;
  return (
    <li class="wall-tile">
      <MatchLink
        {...props}
        match={pairing.match}
        label={`${title}: ${nameOf(pairing.black)} – ${nameOf(pairing.white)}`}
      >
        <div aria-hidden="true">{picture}</div>
      </MatchLink>
      {COLORS.map((side, index) => {
        const color = COLORS[index ^ Number(isSwapped)];
        return (
          <div class={turn === color && !pairing.result ? "row to-move" : "row"}>
            <span class={`chip ${color}`} />
            <bdi class="grow truncate">{nameOf(pairing[side])}</bdi>
            {pairing.result && <strong>{scoreText(pairing, side)}</strong>}
          </div>
        );
      })}
      <div class="row wrap between">
        <small>{reason === "played" ? title : t(`reason.${reason}`)}</small>
        {role === "owner" && (
          <button class="small quiet" title={t("setResultOf", { n: number })} onClick={onCorrect}>
            {t("setResult")}
          </button>
        )}
      </div>
    </li>
  );
}

export function Wall(props: TournamentProps) {
  const { id, rounds, standings } = props.tournament;
  const [chosen, setChosen] = useState<number>();
  const [corrected, setCorrected] = useState<string>();
  const round = chosen ?? rounds.length;
  const { pairings = [], byes = [] } = rounds[round - 1] ?? {};
  const isRunning = pairings.some(({ result }) => !result);
  const boards = useBoards(id, round, isRunning);
  const names = new Map(standings.map(({ player }) => [player.id, markedName(player)]));
  const nameOf: Naming = (player) => names.get(player) ?? "";
  const pairing = pairings.find(({ match }) => match === corrected);
  const choose = (number: number): void => setChosen(number < rounds.length ? number : undefined);
  return (
    <>
      <div class="row wrap">
        <select
          class="wall-round"
          aria-label={t("roundLabel")}
          value={round}
          onChange={(event) => choose(Number(event.currentTarget.value))}
        >
          {rounds.map((_, index) => (
            <option value={index + 1}>{t("round", { round: index + 1 })}</option>
          ))}
        </select>
        {byes.length > 0 && (
          <p class="muted">
            {t("byes", {
              names: [...new Set(byes.map(({ player }) => player))].map(nameOf).join(" · "),
            })}
          </p>
        )}
      </div>
      <ul class="cards wall">
        {pairings.map((it, index) => (
          <Tile
            key={it.match}
            {...props}
            number={index + 1}
            pairing={it}
            board={boards.get(it.match)}
            nameOf={nameOf}
            onCorrect={() => setCorrected(it.match)}
          />
        ))}
      </ul>
      {pairing && (
        <ResultDialog
          {...props}
          pairing={pairing}
          nameOf={nameOf}
          onClose={() => setCorrected(undefined)}
        />
      )}
    </>
  );
}
