import { useEffect, useState } from "preact/hooks";
import { useRoom, type RoomState } from "../../net/room";
import { Chat } from "../../ui/Chat";
import { Loading } from "../../ui/Notice";
import { toastError } from "../../ui/toast";
import { MoveList } from "../board/MoveList";
import { useMatchRatings } from "../people/MatchRating";
import { NextTurn } from "../people/NextTurn";
import type { Match } from "../types";
import { playerName } from "../words";
import { Controls } from "./Controls";
import { Details } from "./Details";
import { useBoardAsFallbackFocus } from "./focus";
import { fold, type MatchRoom } from "./fold";
import { Guide } from "./Guide";
import { Invitation } from "./Invitation";
import { t } from "./messages";
import { useNews } from "./news";
import { Outcome, OutcomeDialog } from "./Outcome";
import { PlayBoard } from "./PlayBoard";
import { PlayerBar } from "./PlayerBar";
import { Questions } from "./Questions";
import { useReferee } from "./Referee";
import { opponentOf, useSeat, useStateFor } from "./seat";
import "./match.css";

interface TableProps extends RoomState<Match> {
  room: MatchRoom;
  view: Match;
  invite: string | null;
}

function Table({ room, view: match, pending, presence, invite }: TableProps) {
  const seat = useSeat(room, match, pending);
  const { moves, result, status } = match;
  // A new move brings a player back to the present. A spectator may go on looking at the past.
  const [past, setPast] = useStateFor<number>(seat.color ? moves.join("") : "");
  const shown = Math.min(past ?? Infinity, moves.length);
  const [hasSeenResult, setHasSeenResult] = useState(Boolean(result));
  const referee = useReferee(match, shown);
  const table = useBoardAsFallbackFocus();
  const ratings = useMatchRatings(match);
  useNews(seat);
  const near = match.opponent === "self" ? "black" : (seat.color ?? "black");
  const isInOpening = status === "playing" && match.step && match.opening !== "center";
  return (
    <div class={`match ${status}${isInOpening ? " in-opening" : ""}`} ref={table}>
      <h1 class="unseen">{`${playerName(match, "black")} – ${playerName(match, "white")}`}</h1>
      <PlayerBar seat={seat} color={opponentOf(near)} place="far" ratings={ratings} />
      <div
        class={`match-board${shown < moves.length ? " past" : ""}`}
        aria-busy={Boolean(seat.pending)}
      >
        <PlayBoard
          seat={seat}
          shown={shown}
          isAsking={referee.isAsking}
          onAsk={referee.ask}
          onReturn={() => setPast(undefined)}
        >
          {referee.marks}
        </PlayBoard>
        {status === "waiting" && <Invitation seat={seat} invite={invite} />}
      </div>
      <PlayerBar seat={seat} color={near} place="near" ratings={ratings} />
      <div class="match-panel panel">
        {result ? <Outcome seat={seat} result={result} /> : <Guide seat={seat} />}
        {match.clock?.days_per_move && seat.color && <NextTurn current={match.id} />}
        {status === "playing" && seat.color && <Controls seat={seat} />}
        {status === "playing" && <Questions seat={seat} />}
        {shown < moves.length && !result && (
          <button class="small" onClick={() => setPast(undefined)}>
            {t("toPresent")}
          </button>
        )}
        {referee.explanation}
        <MoveList
          moves={moves}
          shown={shown}
          onShow={(count) => setPast(count < moves.length ? count : undefined)}
        />
        {referee.toggle}
      </div>
      <div class="match-aside">
        <Details seat={seat} watchers={presence.count} />
        <Chat room={room} lines={match.chat} />
      </div>
      {result && !hasSeenResult && match.begun && (
        <OutcomeDialog seat={seat} result={result} onClose={() => setHasSeenResult(true)} />
      )}
    </div>
  );
}

export function MatchPage({ id, invite }: { id: string; invite: string | null }) {
  const state = useRoom(id, fold);
  const { room, view, error } = state;
  const [triesInvite, setTriesInvite] = useState(Boolean(invite));
  const isLockedOut = error?.code === "private_room" && triesInvite;
  useEffect(() => {
    if (!isLockedOut) return;
    room.command("enter", { invite }).then(
      () => room.refresh(),
      (refusal) => {
        toastError(refusal);
        setTriesInvite(false);
      },
    );
  }, [isLockedOut]);
  if (!view || error) return <Loading error={isLockedOut ? undefined : error} />;
  return <Table {...state} view={view} invite={invite} />;
}
