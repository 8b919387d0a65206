/** Tells of what happens in a match: by sound, to screen readers, and in the tab's title. */
import { useEffect, useRef } from "preact/hooks";
import { navigate, useTitle } from "../../app/router";
import { me } from "../../net/session";
import { announce, toast } from "../../ui/toast";
import { t as word } from "../messages";
import { outcomeText, playerName, reasonText, statusText } from "../words";
import type { MatchEvent } from "./fold";
import { t } from "./messages";
import { awaitRematch } from "./Rematch";
import type { Seat } from "./seat";
import { playSound } from "./sounds";

function tell(event: MatchEvent, { color }: Seat): void {
  if (event.type === "hidden") return;
  const isMine = event.actor === me.value?.id;
  if (event.type === "moved") {
    const values = { color: word(event.color), point: event.point };
    playSound("stone");
    (event.point === "pass" ? toast : announce)(
      t(event.point === "pass" ? "passed" : "moved", values),
    );
  } else if (event.type === "ended") {
    playSound("end");
    announce(`${outcomeText(event.result)}. ${reasonText(event.result)}`);
  } else if (event.type === "took_back") {
    toast(t("tookBack"));
  } else if (event.type === "chose" && event.choice === "swap") {
    toast(t("swapped"));
  } else if (event.type === "rematched" && color) {
    navigate(`gomoku/${event.next}`);
  } else if (event.type === "declined" && color && !isMine) {
    toast(t(`${event.proposal}.declined`));
  } else if (["joined", "proposed", "offered"].includes(event.type) && color && !isMine) {
    playSound("notice");
  }
}

export function useNews(seat: Seat): void {
  const { room, match, isMyTurn } = seat;
  const latest = useRef(seat);
  latest.current = seat;
  useEffect(() => room.on("event", (event) => tell(event, latest.current)), [room]);
  useEffect(
    () => () => {
      const { match: left, color } = latest.current;
      // Without the news, the rematch is still among the player's games.
      if (color && left.proposals.rematch === color && !left.next)
        awaitRematch(left).catch(() => undefined);
    },
    [room],
  );
  const names = `${playerName(match, "black")} – ${playerName(match, "white")}`;
  const isAwaited = isMyTurn && match.opponent !== "self";
  useTitle(
    isAwaited ? `● ${word("yourTurn")}` : match.status === "waiting" ? statusText(match) : names,
  );
}
