/** How a match ended, and what can follow. */
import { Dialog } from "../../ui/Dialog";
import { Action } from "../../ui/Form";
import { Board } from "../board/Board";
import { enterMatch } from "../lobby/NewMatch";
import { t as word } from "../messages";
import type { Result } from "../types";
import { outcomeText, reasonText } from "../words";
import { t } from "./messages";
import { ProposalQuestion } from "./Questions";
import type { Seat } from "./seat";

interface OutcomeProps {
  seat: Seat;
  result: Result;
}

function Sequels({ seat: { room, match, color } }: { seat: Seat }) {
  const { id, rule, size, fouls, opening, clock, opponent, level, visibility, players, next } =
    match;
  const hadOpponent = opponent === "ai" || (players.black && players.white);
  const restart = (): Promise<void> =>
    enterMatch("matches", {
      rule,
      size,
      fouls,
      opening,
      clock,
      position: match.position,
      opponent,
      level,
      visibility,
      color,
    });
  return (
    <div class="match-buttons">
      {next && (
        <a class="button primary" href={`gomoku/${next}`}>
          {t("toRematch")}
        </a>
      )}
      {!next && color && hadOpponent && opponent !== "self" && !match.proposals.rematch && (
        <Action class="primary" onClick={() => room.command("rematch")}>
          {t("rematch")}
        </Action>
      )}
      {color && opponent !== "human" && <Action onClick={restart}>{t("restart")}</Action>}
      {match.moves.length > 1 && (
        <a class="button" href={`gomoku/analysis?match=${id}`}>
          {t("review")}
        </a>
      )}
      {match.tournament && (
        <a class="button" href={`tournaments/${match.tournament}`}>
          {word("tournament")}
        </a>
      )}
      {opponent === "human" && !match.tournament && (
        <a class="button" href="gomoku">
          {t("toLobby")}
        </a>
      )}
    </div>
  );
}

function headline({ seat: { match, color }, result }: OutcomeProps): string {
  if (!color || !result.winner || match.opponent === "self") return outcomeText(result);
  return `${outcomeText(result)} · ${t(result.winner === color ? "youWon" : "youLost")}`;
}

export function Outcome(props: OutcomeProps) {
  return (
    <>
      <div class="match-guide over">
        <h2>{headline(props)}</h2>
        <p>{reasonText(props.result)}</p>
      </div>
      <ProposalQuestion seat={props.seat} proposal="rematch" />
      <Sequels seat={props.seat} />
    </>
  );
}

export function OutcomeDialog(props: OutcomeProps & { onClose: () => void }) {
  const { seat, result } = props;
  const { size, moves } = seat.match;
  const line = result.line ?? (result.point ? [result.point] : undefined);
  const label = result.line
    ? t("winningLine", { points: result.line.join(" ") })
    : t("board", { size });
  return (
    <Dialog title={headline(props)} onClose={props.onClose} unasked>
      <p class="muted">{reasonText(result)}</p>
      <div class="outcome-picture">
        <Board size={size} moves={moves} line={line} bare label={label} />
      </div>
      <ProposalQuestion seat={seat} proposal="rematch" />
      <Sequels seat={seat} />
    </Dialog>
  );
}
