/** A tournament's view, kept live: its rounds by events, and its standings by asking. */
import { get } from "../net/api";
import type { Answer } from "../net/types";
import type { Pairing, Tournament, TournamentEvent, TournamentRoom } from "./types";

const STANDINGS_GAP_MS = 1000;

function changePairing(
  tournament: Tournament,
  { round, match }: { round: number; match: string },
  change: Partial<Pairing>,
): Tournament {
  const changed = (it: Pairing): Pairing => (it.match === match ? { ...it, ...change } : it);
  const rounds = tournament.rounds.map((it, index) =>
    index + 1 === round ? { ...it, pairings: it.pairings.map(changed) } : it,
  );
  return { ...tournament, rounds };
}

export function fold(tournament: Tournament, event: TournamentEvent): Tournament | "refresh" {
  switch (event.type) {
    case "paired":
      return { ...tournament, status: "playing", rounds: [...tournament.rounds, event] };
    case "scored":
      return changePairing(tournament, event, { result: event.result, reason: event.reason });
    case "reseated":
      return changePairing(tournament, event, { match: event.next });
    case "configured":
    case "ended":
      return "refresh";
    default:
      return tournament;
  }
}

/** After an event, asks for what events do not carry, at most once a second. Returns the stop. */
export function followStandings(room: TournamentRoom): () => void {
  let isWanted = false;
  let isBusy = false;
  let isStopped = false;
  function take({ standings, round_count, next_round_ms }: Answer<"getStandings">): void {
    const { view } = room.state.value;
    const fresh = { standings, round_count, next_round_ms };
    if (view) room.state.set({ ...room.state.value, view: { ...view, ...fresh } });
  }
  async function ask(): Promise<void> {
    for (isBusy = true; isWanted && !isStopped;) {
      isWanted = false;
      await get<Answer<"getStandings">>(`tournaments/${room.id}/standings`).then(
        take,
        () => isStopped || room.refresh(),
      );
      await new Promise((resolve) => setTimeout(resolve, STANDINGS_GAP_MS));
    }
    isBusy = false;
  }
  const stop = room.on("event", ({ type }) => {
    isWanted ||= type !== "chat";
    if (!isBusy) void ask();
  });
  return () => {
    isStopped = true;
    stop();
  };
}
