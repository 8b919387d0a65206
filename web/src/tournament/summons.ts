/** Takes a player to their board when a round begins. */
import { navigate, place } from "../app/router";
import type { Match } from "../gomoku/types";
import { get } from "../net/api";
import type { Schemas } from "../net/types";
import { toast } from "../ui/toast";
import { t } from "./messages";

type RoundStarted = Schemas["FeedItemRoundStarted"];

export function roundText({ name, round, match }: RoundStarted): string {
  return t(match ? "roundStarted" : "roundBye", { name, round });
}

/** No other page is left unasked, since it may hold a game or work that would be lost. */
async function mayLeave({ room, player }: RoundStarted, [section, id]: string[]): Promise<boolean> {
  if (section === "tournaments" && id === room) return true;
  if (section !== "gomoku" || !id) {
    const isIdle = !document.hidden && !document.querySelector("dialog[open]");
    return isIdle && (!section || section === "gomoku" || section === "tournaments");
  }
  if (!/^\w{12}$/.test(id)) return false;
  const match = await get<Match>(`matches/${id}`).catch(() => undefined);
  if (!match) return false;
  const isPlaying = !match.result && Object.values(match.players).some((it) => it?.id === player);
  return match.tournament === room || (!isPlaying && !document.hidden);
}

export async function summon(item: RoundStarted): Promise<void> {
  const here = place.value;
  if (item.match && here.path[1] === item.match) return;
  const goes = item.match && (await mayLeave(item, here.path)) && place.value === here;
  if (goes) navigate(`gomoku/${item.match}`);
  toast(roundText(item));
}
