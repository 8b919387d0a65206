import { Board } from "../gomoku/board/Board";
import type { Color } from "../gomoku/board/points";
import { Clock } from "../gomoku/match/Clock";
import { fold } from "../gomoku/match/fold";
import "../gomoku/match/match.css";
import type { Match } from "../gomoku/types";
import { gameText, playerName, reasonText, statusText } from "../gomoku/words";
import { useRoom } from "../net/room";
import { Absence, Frame } from "./Frame";

function Side({ match, color }: { match: Match; color: Color }) {
  return (
    <div class={match.turn === color ? "player-bar to-act" : "player-bar"}>
      <span class={`chip ${color}`} />
      <bdi class="grow truncate">{playerName(match, color)}</bdi>
      {match.clock && match.times && (
        <Clock control={match.clock} times={match.times} color={color} isMine={false} />
      )}
    </div>
  );
}

export function MatchEmbed({ id }: { id: string }) {
  const { view: match } = useRoom(id, fold);
  if (!match || match.kind !== "match") return <Absence hasFailed={Boolean(match)} />;
  const { size, moves, result } = match;
  const facts = [gameText(match), result && reasonText(result)].filter(Boolean).join(" · ");
  return (
    <Frame title={statusText(match)} facts={facts}>
      <div class="embed-sides">
        <Side match={match} color="black" />
        <Side match={match} color="white" />
      </div>
      <div class="embed-stage">
        <Board {...{ size, moves }} line={result?.line} label={statusText(match)} />
      </div>
    </Frame>
  );
}
