/** What a player can do beside placing stones. */
import { useEffect, useMemo } from "preact/hooks";
import { confirmed } from "../../ui/confirm";
import { Action } from "../../ui/Form";
import { Icon } from "../../ui/Icon";
import { colorOfMove } from "../board/points";
import { t } from "./messages";
import { positionKey, type Seat } from "./seat";

const ICONS = {
  takeback: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  pass: "M5 6l8 6-8 6zM18 6v12",
  draw: "M5 9h14M5 15h14",
  resign: "M6 21V4M6 5h12l-3 4 3 4H6",
  abort: "M6 6l12 12M18 6L6 18",
  restart: "M19 12a7 7 0 11-2.2-5.1M18 3v4.5h-4.5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 1112 0c0 3-3 4-3 6z",
};

/** These cannot be undone, so they ask first. */
type Grave = "pass" | "draw" | "resign" | "restart" | "abort";

function canTakeBack({ match, color }: Seat): boolean {
  const { moves, opponent, step, opening_moves, proposals } = match;
  const count = opponent !== "self" && colorOfMove(moves.length) === color ? 2 : 1;
  return !step && !proposals.takeback && moves.length - count >= opening_moves;
}

/** Aborted once `key` changes or the controls are gone. */
function useSignalFor(key: string): AbortSignal {
  const controller = useMemo(() => new AbortController(), [key]);
  useEffect(() => () => controller.abort(), [controller]);
  return controller.signal;
}

function Face({ name }: { name: keyof typeof ICONS }) {
  return (
    <>
      <Icon path={ICONS[name]} />
      {t(name)}
    </>
  );
}

export function Controls({ seat }: { seat: Seat }) {
  const { room, match, color, isMyTurn, send } = seat;
  const inThisPosition = useSignalFor(positionKey(match));
  const inThisMatch = useSignalFor(String(match.begun));
  const isBetweenPeople = match.opponent === "human";
  // The button stays between turns, so that the others do not move under the pointer.
  const isClaimant =
    match.rule === "renju" &&
    match.fouls === "claim" &&
    (color === "white" || match.opponent === "self") &&
    !match.step;
  async function ask(name: Grave): Promise<void> {
    const signal = name === "pass" ? inThisPosition : inThisMatch;
    const endsAtOnce = name === "draw" && match.opponent === "self";
    const text = t(`${endsAtOnce ? "drawAtOnce" : name}.warning`);
    if (!(await confirmed({ title: t(name), text, action: t(`${name}.confirm`), signal }))) return;
    if (name === "pass") seat.act("move", { point: "pass" });
    else room.act(name);
  }
  const grave = (name: Grave, isPossible: boolean) => (
    <button key={name} class="quiet" disabled={!isPossible} onClick={() => void ask(name)}>
      <Face name={name} />
    </button>
  );
  return (
    <>
      {isClaimant && (
        <button disabled={match.turn !== "white"} onClick={() => send("claim")}>
          {t("claim")}
        </button>
      )}
      <div class="match-controls">
        {match.opponent === "ai" && (
          <Action class="quiet" disabled={!isMyTurn} onClick={seat.askForHint}>
            <Face name="hint" />
          </Action>
        )}
        {!match.rated && (
          <button class="quiet" disabled={!canTakeBack(seat)} onClick={() => send("takeback")}>
            <Face name="takeback" />
          </button>
        )}
        {grave("pass", isMyTurn && !match.step && match.moves.length >= 3)}
        {grave("draw", match.begun && !match.proposals.draw)}
        {!isBetweenPeople && grave("restart", match.moves.length > (match.position?.length ?? 0))}
        {grave(isBetweenPeople && !match.begun && !match.tournament ? "abort" : "resign", true)}
      </div>
    </>
  );
}
