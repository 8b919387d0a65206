import { PlayerName } from "../../ui/PlayerName";
import type { Color } from "../board/points";
import { t as word } from "../messages";
import { MatchRating, type MatchRatings } from "../people/MatchRating";
import { playerName } from "../words";
import { Clock } from "./Clock";
import { t } from "./messages";
import type { Seat } from "./seat";

export function PlayerBar({
  seat,
  color,
  place,
  ratings,
}: {
  seat: Seat;
  color: Color;
  place: "near" | "far";
  ratings: MatchRatings;
}) {
  const { match } = seat;
  const isMine = seat.color === color;
  const player = match.opponent !== "self" && (match.players[color] ?? match.invited?.[color]);
  const rating = player && ratings[player.id];
  const hasLeft = match.status === "playing" && match.away[color];
  const note = hasLeft ? t("away") : isMine && match.opponent !== "self" && t("you");
  return (
    <section
      class={`player-bar ${place}${match.turn === color ? " to-act" : ""}`}
      aria-label={word(color)}
    >
      <span class={`chip ${color}`} />
      <div class="grow row">
        {player ? (
          <PlayerName player={player} />
        ) : (
          <bdi class="truncate">{playerName(match, color)}</bdi>
        )}
        {rating && <MatchRating rating={rating} />}
        {note && <small>{note}</small>}
      </div>
      {match.clock && match.times && (
        <Clock control={match.clock} times={match.times} color={color} isMine={isMine} />
      )}
    </section>
  );
}
