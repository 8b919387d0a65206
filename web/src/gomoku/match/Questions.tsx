/** What waits for an answer: a proposal, or the countdown of a player who has left. */
import { useEffect, useState } from "preact/hooks";
import { DOUBLE_TAP_MS } from "../../ui/Dialog";
import type { Color } from "../board/points";
import type { Proposal } from "../types";
import { playerName } from "../words";
import { formatTime, useServerNow } from "./Clock";
import { t } from "./messages";
import { opponentOf, type Seat } from "./seat";

/**
 * They come unasked, perhaps under a finger on its way to something else, so they wake late,
 * and sleep again after a tap.
 */
function Answers({ onAnswer }: { onAnswer: (answer: "accept" | "decline") => void }) {
  const [isAwake, setAwake] = useState(false);
  useEffect(() => {
    if (isAwake) return;
    const timer = setTimeout(() => setAwake(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [isAwake]);
  function choose(answer: "accept" | "decline"): void {
    if (!isAwake) return;
    setAwake(false);
    onAnswer(answer);
  }
  return (
    <div class="match-buttons">
      {(["accept", "decline"] as const).map((answer) => (
        <button
          class={answer === "accept" ? "primary" : undefined}
          aria-disabled={!isAwake}
          onClick={() => choose(answer)}
        >
          {t(answer)}
        </button>
      ))}
    </div>
  );
}

export function ProposalQuestion({ seat, proposal }: { seat: Seat; proposal: Proposal }) {
  const { room, match, color } = seat;
  const proposer = match.proposals[proposal];
  if (!proposer) return null;
  const decline = (): void => room.act("decline", { proposal });
  if (proposer === color) {
    return (
      <div class="match-question own row between">
        <p role="status">{t(`${proposal}.sent`)}</p>
        <button class="quiet small" onClick={decline}>
          {t("withdraw")}
        </button>
      </div>
    );
  }
  return (
    <div class="match-question">
      <p role="alert">{t(`${proposal}.asked`, { name: playerName(match, proposer) })}</p>
      {color && <Answers onAnswer={(answer) => room.act(answer, { proposal })} />}
    </div>
  );
}

function Countdown({ seat, absent, endMs }: { seat: Seat; absent: Color; endMs: number }) {
  const leftMs = endMs - useServerNow(250);
  const mayClaim = seat.color === opponentOf(absent);
  return (
    <div class="match-question">
      <p role="alert">{t("hasLeft", { name: playerName(seat.match, absent) })}</p>
      {leftMs > 0 && (
        <p role="timer" class="digits">
          {t(mayClaim ? "claimIn" : "returnIn", { time: formatTime(leftMs) })}
        </p>
      )}
      {leftMs <= 0 && mayClaim && (
        <button class="primary" onClick={() => seat.room.act("claim_win")}>
          {t("claimWin")}
        </button>
      )}
    </div>
  );
}

export function Questions({ seat }: { seat: Seat }) {
  const { away, begun } = seat.match;
  return (
    <>
      {(["black", "white"] as const).map((color) => {
        const endMs = away[color];
        return (
          begun &&
          endMs &&
          color !== seat.color && <Countdown seat={seat} absent={color} endMs={endMs} />
        );
      })}
      <ProposalQuestion seat={seat} proposal="takeback" />
      <ProposalQuestion seat={seat} proposal="draw" />
    </>
  );
}
