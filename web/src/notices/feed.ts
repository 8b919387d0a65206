/** What in the player's feed still waits for them: at most one item for each room. */
import { place } from "../app/router";
import { get } from "../net/api";
import { listen, send } from "../net/link";
import { me } from "../net/session";
import type { Answer, Schemas } from "../net/types";
import { summon } from "../tournament/summons";
import { preference, Store } from "../ui/store";

export type FeedItem = Schemas["FeedItem"];

const LATEST = 100;
const SHOWN_TYPES = ["challenge", "your_turn", "rematch", "round_started"];

/** Oldest first. */
export const notices = new Store<FeedItem[]>([]);

/** The ids of the latest items that this browser has done with. */
const dismissed = preference<string[]>("notices.dismissed", []);

export function dismiss(items: FeedItem[]): void {
  if (!items.length) return;
  dismissed.set([...dismissed.value, ...items.map(({ id }) => id)].slice(-2 * LATEST));
  notices.set(notices.value.filter((item) => !items.includes(item)));
}

function take(items: FeedItem[]): void {
  let waiting = notices.value;
  for (const item of items.filter(({ player }) => player === me.value?.id)) {
    waiting = waiting.filter(({ room }) => room !== item.room);
    if (SHOWN_TYPES.includes(item.type) && !dismissed.value.includes(item.id)) waiting.push(item);
  }
  notices.set(waiting.slice(-LATEST));
}

/** Of several rounds that have begun while the link was down, the latest. */
function callToBoard(items: FeedItem[]): void {
  const item = notices.value
    .filter((it) => it.type === "round_started" && items.includes(it))
    .at(-1);
  if (item?.type === "round_started") void summon(item);
}

/** The room at whose page a notice has done its job. */
function placeOf(item: FeedItem): string | undefined {
  return (item.type === "round_started" && item.match) || item.room;
}

/** A challenge is in no list, so it stays until it is answered. */
function dismissSeen(): void {
  const shown = document.hidden ? undefined : place.value.path[1];
  dismiss(notices.value.filter((item) => placeOf(item) === shown && item.type !== "challenge"));
}

function isAnswered({ type, player }: FeedItem, match: Schemas["ListedMatch"]): boolean {
  const { players, turn } = match;
  if (type === "challenge") return [players.black?.id, players.white?.id].includes(player);
  if (type === "round_started") return match.status === "over";
  return type === "your_turn" && (!turn || players[turn]?.id !== player);
}

/** The feed says nothing of what the player has done, perhaps on another device. */
export function dismissAnswered(): void {
  const items = notices.value;
  if (!items.length) return;
  const check = ({ items: matches }: Answer<"listMatches">): void =>
    dismiss(
      items.filter((item) => matches.some((it) => it.id === placeOf(item) && isAnswered(item, it))),
    );
  // After a failure they stay, until the next look.
  get<Answer<"listMatches">>("matches?scope=mine&order=updated&limit=100").then(check, () => {});
}

/** Follows the feed of whoever is signed in now. Returns the function that stops. */
export function followFeed(): () => void {
  let after: string | undefined;
  let isCatchingUp = false;
  const onReturn = (): void => {
    dismissSeen();
    if (!document.hidden) dismissAnswered();
  };
  document.addEventListener("visibilitychange", onReturn);
  const stops = [
    place.listen(dismissSeen),
    listen({
      opened() {
        isCatchingUp = true;
        send({ op: "feed", ...(after ? { after } : { latest: LATEST }) });
      },
      message(message) {
        if (message.op !== "feed") return;
        const isNews = after !== undefined;
        after = message.next;
        take(message.items);
        if (isNews) callToBoard(message.items);
        dismissSeen();
        if (isCatchingUp) dismissAnswered();
        isCatchingUp = false;
      },
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    document.removeEventListener("visibilitychange", onReturn);
    notices.set([]);
  };
}

/** For a page on which the player has answered. */
export function dismissRoom(id: string): void {
  dismiss(notices.value.filter(({ room }) => room === id));
}
