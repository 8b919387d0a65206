import type { RoomEvent, RoomView } from "./types";

const CHAT_LINES = 100;

/** A game's pure step. Return "refresh" for an event after which only a fresh view will do. */
export type Fold<View, Event> = (view: View, event: Event) => View | "refresh";

/** The view after `event`, or what the caller must ask the server for. */
export function advance<View extends RoomView, Event extends RoomEvent>(
  view: View,
  event: Event,
  fold: Fold<View, Event>,
  viewer?: string,
): View | "gap" | "refresh" {
  if (event.seq <= view.seq) return view;
  if (event.seq > view.seq + 1) return "gap";
  // A crowd that entered together would otherwise ask for the view once for each of its members.
  if (event.type === "granted" && viewer && event.player.id !== viewer) {
    const { player, role } = event;
    const members = { ...view.members, [player.id]: { name: player.name, role } };
    if (role === "none") delete members[player.id];
    return { ...view, members, seq: event.seq };
  }
  // These can change the viewer's role, and with it what the view holds.
  if (["shared", "granted", "player_replaced"].includes(event.type)) return "refresh";
  const next =
    event.type === "chat"
      ? { ...view, chat: [...view.chat, event].slice(-CHAT_LINES) }
      : fold(view, event);
  return next === "refresh" ? next : { ...next, seq: event.seq };
}
