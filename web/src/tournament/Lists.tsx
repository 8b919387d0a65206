/** Tournaments in lists. */
import { useState } from "preact/hooks";
import { useTitle } from "../app/router";
import { gameText } from "../gomoku/words";
import { useList } from "../net/lists";
import { RoomCard, Shelf } from "../ui/Cards";
import { Icon } from "../ui/Icon";
import { markedName } from "../ui/PlayerName";
import { NewTournament } from "./forms";
import { t } from "./messages";
import type { ListedTournament } from "./types";
import { pointsText, progressText } from "./words";

const CUP = "M7 4h10v5a5 5 0 01-10 0zM7 6H4a4 4 0 003.5 5M17 6h3a4 4 0 01-3.5 5M12 14v5M8 20h8";

function Card({ item }: { item: ListedTournament }) {
  const facts = [t("players", { n: item.player_count }), t(`system.${item.system}`)];
  return (
    <RoomCard
      href={`tournaments/${item.id}`}
      title={item.name}
      detail={[...facts, gameText(item.terms)].join(" · ")}
      badge={progressText(item)}
    >
      <div class="podium">
        {item.round ? (
          item.leaders.map(({ rank, player, points }) => (
            <div class="row">
              <span class="muted">{rank}</span>
              <bdi class="grow truncate">{markedName(player)}</bdi>
              <strong>{pointsText(points)}</strong>
            </div>
          ))
        ) : (
          <Icon path={CUP} />
        )}
      </div>
    </RoomCard>
  );
}

/** For the lobby: the latest that the player can see and that have not ended. */
export function CurrentTournaments() {
  const { items } = useList<ListedTournament>("tournaments?limit=30");
  const current = items?.filter(({ status }) => status !== "over").slice(0, 6);
  return <Shelf title={t("title")} list={{ items: current }} Card={Card} href="tournaments" />;
}

export function Tournaments() {
  const [isCreating, setCreating] = useState(false);
  const mine = useList<ListedTournament>("tournaments?scope=mine&order=updated&limit=12");
  const open = useList<ListedTournament>("tournaments?scope=public&limit=12");
  useTitle(t("title"));
  return (
    <div class="page">
      <div class="row wrap between">
        <div class="stack">
          <h1>{t("title")}</h1>
          <p class="muted">{t("pitch")}</p>
        </div>
        <button class="primary" onClick={() => setCreating(true)}>
          {t("new")}
        </button>
      </div>
      <Shelf title={t("mine")} list={mine} Card={Card} />
      <Shelf title={t("public")} list={open} Card={Card} empty={t("noPublic")} />
      {isCreating && <NewTournament onClose={() => setCreating(false)} />}
    </div>
  );
}
