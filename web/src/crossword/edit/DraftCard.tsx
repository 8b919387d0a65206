import { RoomCard } from "../../ui/Cards";
import { Thumbnail } from "../section/cards";
import type { DraftItem } from "./manuscript";
import { t } from "./messages";

export function DraftCard({ item }: { item: DraftItem }) {
  return (
    <RoomCard
      href={`crossword/draft/${item.id}`}
      title={item.title || t("untitled")}
      detail={t("card", { n: item.clue_count, count: item.entry_count })}
      badge={item.status === "published" ? t("published") : undefined}
    >
      <Thumbnail grid={{ ...item, rows: item.pattern }} />
    </RoomCard>
  );
}
