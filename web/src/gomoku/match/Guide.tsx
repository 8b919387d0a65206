/** Says what the player to act must do, and in an opening gives the buttons for it. */
import { noShowText } from "../../tournament/words";
import { colorOfMove } from "../board/points";
import { t as word } from "../messages";
import type { Match, OpeningChoice, Step } from "../types";
import { playerName, statusText } from "../words";
import { t } from "./messages";
import { opponentOf, type Seat } from "./seat";

const DECLARABLE_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8];

function placingText({ moves, opening }: Match, { radius }: Step): string {
  const values = { n: moves.length + 1, stone: t(`stone.${colorOfMove(moves.length)}`) };
  if (radius === 0) return t("place.center");
  if (radius) return t("place.square", { ...values, side: 2 * radius + 1 });
  if (opening !== "swap2") return t("place.anywhere", values);
  return t("place.of", { ...values, total: moves.length < 3 ? 3 : 5 });
}

function instruction({ match, isMyTurn, marked }: Seat, step: Step): string {
  const values = { n: step.count ?? 0, marked: marked.length };
  if (!isMyTurn)
    return t(`wait.${step.kind}`, { ...values, name: playerName(match, match.turn ?? "black") });
  if (step.kind === "place") return placingText(match, step);
  return t(step.kind === "choose" && step.count ? "do.chooseKnowing" : `do.${step.kind}`, values);
}

function StepButtons({ seat, step }: { seat: Seat; step: Step }) {
  const { color = "black", marked, hint, act } = seat;
  const hinted = (isHinted: boolean): string | undefined => (isHinted ? "hinted" : undefined);
  function choiceButton(choice: OpeningChoice) {
    const taken = choice === "keep" ? color : choice === "swap" && opponentOf(color);
    return (
      <button
        key={choice}
        class={hinted(hint?.args.choice === choice)}
        onClick={() => act("choose", { choice })}
      >
        {taken && <span class={`chip ${taken}`} />}
        {t(`choice.${choice}`, { stone: t(`stone.${taken || color}`) })}
      </button>
    );
  }
  return (
    <div class={`match-buttons ${step.kind}`} aria-busy={Boolean(seat.pending)}>
      {step.choices?.map(choiceButton)}
      {step.kind === "declare" &&
        DECLARABLE_COUNTS.map((count) => (
          <button
            class={hinted(hint?.args.count === count)}
            onClick={() => act("declare", { count })}
          >
            {count}
          </button>
        ))}
      {step.kind === "offer" && (
        <button
          class="primary"
          disabled={marked.length !== step.count}
          onClick={() => act("offer", { points: marked })}
        >
          {t("offer")}
        </button>
      )}
    </div>
  );
}

function hintText({ hint }: Seat): string | undefined {
  if (!hint) return undefined;
  const { point, points, choice, count } = hint.args;
  const advice = point ?? points?.join(" ") ?? count ?? (choice ? t(`hint.${choice}`) : t("claim"));
  return t("hintIs", { advice });
}

export function Guide({ seat }: { seat: Seat }) {
  const { match, isMyTurn } = seat;
  const { step } = match;
  const isThinking = match.opponent === "ai" && !isMyTurn && seat.color;
  const title = isThinking
    ? t("thinking")
    : isMyTurn && match.opponent !== "self"
      ? word("yourTurn")
      : statusText(match);
  const clocksWait = match.clock && !match.begun && t("clocksWait");
  const detail = hintText(seat) ?? (step ? instruction(seat, step) : clocksWait);
  return (
    <div class={`match-guide${isMyTurn ? " mine" : ""}`}>
      <div role="status">
        <div class="row between">
          <h2>{title}</h2>
          {step && match.opening !== "center" && (
            <span class="badge">{word(`opening.${match.opening}`)}</span>
          )}
        </div>
        {detail && <p>{detail}</p>}
        {match.no_show_s && !match.begun && <p>{noShowText(match.no_show_s)}</p>}
      </div>
      {step && isMyTurn && <StepButtons seat={seat} step={step} />}
    </div>
  );
}
