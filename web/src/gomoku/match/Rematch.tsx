/** Tells of a rematch away from the page of the match that it follows. */
import { useEffect } from "preact/hooks";
import { place } from "../../app/router";
import { get } from "../../net/api";
import { useRoom } from "../../net/room";
import { me } from "../../net/session";
import type { Answer } from "../../net/types";
import { toast } from "../../ui/toast";
import type { Match } from "../types";
import { fold, type MatchRoom } from "./fold";
import { t } from "./messages";
import { ProposalQuestion } from "./Questions";
import { useSeat } from "./seat";
import { playSound } from "./sounds";

const POLL_S = 25;
const MOST_POLLS = 24;

const awaited = new Set<string>();

/** For a player who has offered a rematch and goes elsewhere on the site. */
export async function awaitRematch({ id, seq }: Match): Promise<void> {
  if (awaited.has(id)) return;
  awaited.add(id);
  try {
    for (let polls = 0, after = seq; polls < MOST_POLLS; polls++) {
      const { events } = await get<Answer<"readMatchEvents">>(
        `matches/${id}/events?after=${after}&wait=${POLL_S}`,
      );
      after = events.at(-1)?.seq ?? after;
      const answer = events.find(({ type }) => type === "rematched" || type === "declined");
      if (!answer) continue;
      const next = answer.type === "rematched" ? answer.next : undefined;
      const { path, query } = place.value;
      if ([path[1], query.get("match")].some((it) => it === id || it === next)) return;
      toast(t(answer.type === "rematched" ? "rematchInMyGames" : "rematch.declined"));
      return playSound("notice");
    }
  } finally {
    awaited.delete(id);
  }
}

function Notice({ room, match }: { room: MatchRoom; match: Match }) {
  const seat = useSeat(room, match, []);
  if (!match.next && !match.proposals.rematch) return null;
  return (
    <div class="rematch-notice">
      {match.next ? (
        <div class="match-question">
          <p role="alert">{t("rematchBegun")}</p>
          <a class="button primary" href={`gomoku/${match.next}`}>
            {t("toRematch")}
          </a>
        </div>
      ) : (
        <ProposalQuestion seat={seat} proposal="rematch" />
      )}
    </div>
  );
}

/** The offer of a rematch of the finished match `id`, and then the way to it. */
export function RematchNotice({ id }: { id: string }) {
  const { room, view } = useRoom(id, fold);
  useEffect(
    () =>
      room.on("event", (event) => {
        if (event.type === "hidden" || event.actor === me.value?.id) return;
        const { type } = event;
        if (type === "proposed" || type === "rematched") playSound("notice");
        if (type === "declined") toast(t("rematch.declined"));
      }),
    [room],
  );
  return view ? <Notice room={room} match={view} /> : null;
}
