/** Matches in lists, and what the home page shows of Gomoku. */
import { useState } from "preact/hooks";
import { useList } from "../../net/lists";
import { me } from "../../net/session";
import { RoomCard, Shelf, StarterCard } from "../../ui/Cards";
import { Action } from "../../ui/Form";
import { markedName } from "../../ui/PlayerName";
import { Board } from "../board/Board";
import { pointName, pointPlace } from "../board/points";
import { t as word } from "../messages";
import type { ListedMatch, Opponent } from "../types";
import { clockText, gameText, playerName, statusText } from "../words";
import { t } from "./messages";
import { enterMatch, NewMatch } from "./NewMatch";
import "./lobby.css";

const SHOWCASE_GAME = "h8 i9 j8 i8 i7 h6 g9 j6 k9 l10 f10 e11 g7 g8 f8 h10 e9 f7 h7".split(" ");
const SEATS_ON_HOME_PAGE = 4;
const NAME_ON_CARD = 10;

/** A part of the board, of a card's shape, around the latest stones. */
export function cropAround({ moves, size }: Pick<ListedMatch, "moves" | "size">): [string, string] {
  const [width, height] = [Math.min(size, 12), 9];
  const places = moves
    .filter((move) => move !== "pass")
    .slice(-8)
    .map((move) => pointPlace(move, size));
  const start = (axis: 0 | 1, length: number): number => {
    const middle = places.length
      ? places.reduce((sum, place) => sum + place[axis], 0) / places.length
      : size >> 1;
    return Math.max(0, Math.min(size - length, Math.round(middle - (length - 1) / 2)));
  };
  const [left, top] = [start(0, width), start(1, height)];
  return [pointName(left, top, size), pointName(left + width - 1, top + height - 1, size)];
}

/** Leaves room on a card for the other player's name. */
function shortened(name: string): string {
  const characters = [...name];
  return characters.length > NAME_ON_CARD
    ? `${characters
        .slice(0, NAME_ON_CARD - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

function titleOf(item: ListedMatch): string {
  const [black, white] = [playerName(item, "black"), playerName(item, "white")];
  if (item.opponent === "self") return t("play.self");
  if (item.status !== "waiting") {
    if (item.players.black?.id === me.value?.id) return t("versus", { name: white });
    if (item.players.white?.id === me.value?.id) return t("versus", { name: black });
  }
  return `${shortened(black)} – ${shortened(white)}`;
}

export function Card({ item }: { item: ListedMatch }) {
  const isMyTurn =
    item.turn && item.opponent !== "self" && item.players[item.turn]?.id === me.value?.id;
  const state = item.status === "playing" ? t("moves", { n: item.moves.length }) : statusText(item);
  return (
    <RoomCard
      href={`gomoku/${item.id}`}
      title={titleOf(item)}
      detail={`${state} · ${gameText(item)}`}
      badge={isMyTurn ? word("yourTurn") : undefined}
    >
      <Board
        size={item.size}
        moves={item.moves}
        line={item.result?.line}
        crop={cropAround(item)}
        bare
        label=""
      />
    </RoomCard>
  );
}

function Seat({ item }: { item: ListedMatch }) {
  const free = item.players.black ? "white" : "black";
  const fouls =
    item.rule === "renju" &&
    item.fouls !== "block" &&
    `${word("fouls")}: ${word(`fouls.${item.fouls}`)}`;
  return (
    <li class="row">
      <span
        class={`chip ${free}`}
        role="img"
        aria-label={t("youPlay", { color: word(free) })}
        title={t("youPlay", { color: word(free) })}
      />
      <a class="grow" href={`gomoku/${item.id}`}>
        <bdi class="truncate">{item.owner && markedName(item.owner)}</bdi>
        <small>{[gameText(item), clockText(item.clock), fouls].filter(Boolean).join(" · ")}</small>
      </a>
      {item.owner?.id === me.value?.id ? (
        <span class="badge">{t("yourSeat")}</span>
      ) : (
        <Action class="primary small" onClick={() => enterMatch(`matches/${item.id}/join`)}>
          {word("join")}
        </Action>
      )}
    </li>
  );
}

/** The open seats whose hosts are there. Undefined until they have loaded. */
export function useSeats(): ListedMatch[] | undefined {
  return useList<ListedMatch>("matches?scope=public&status=waiting&limit=100").items?.filter(
    ({ status, away, invited }) => status === "waiting" && !invited && !away.black && !away.white,
  );
}

export function Seats({ seats }: { seats: ListedMatch[] }) {
  return (
    <ul class="open-seats panel">
      {seats.map((item) => (
        <Seat key={item.id} item={item} />
      ))}
    </ul>
  );
}

export function Showcase() {
  const seats = useSeats() ?? [];
  const live = useList<ListedMatch>("matches?scope=public&status=playing&limit=6");
  return (
    <>
      {seats.length > 0 && (
        <section class="stack">
          <h2>{t("seats")}</h2>
          <Seats seats={seats.slice(0, SEATS_ON_HOME_PAGE)} />
        </section>
      )}
      <Shelf title={t("live")} list={live} Card={Card} href="gomoku" />
    </>
  );
}

export function Starter() {
  const [opponent, setOpponent] = useState<Opponent>();
  return (
    <StarterCard
      title={t("title")}
      text={t("pitch")}
      href="gomoku"
      picture={<Board size={15} moves={SHOWCASE_GAME} crop={["b12", "n5"]} label="" />}
    >
      <button class="primary" onClick={() => setOpponent("human")}>
        {t("play.human")}
      </button>
      <button onClick={() => setOpponent("ai")}>{t("play.ai")}</button>
      {opponent && <NewMatch opponent={opponent} onClose={() => setOpponent(undefined)} />}
    </StarterCard>
  );
}
