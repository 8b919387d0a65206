import { useList } from "../../net/lists";
import { RoomCard, Shelf } from "../../ui/Cards";
import { Thumbnail } from "../section/cards";
import { nameOfAssignment, pathOf, type AssignmentItem } from "./assignment";
import { t } from "./messages";

function AssignmentCard({ item }: { item: AssignmentItem }) {
  return (
    <RoomCard
      href={pathOf(item.id)}
      title={nameOfAssignment(item)}
      detail={t("joined", { n: item.pupil_count })}
      badge={item.status === "closed" ? t("closed") : undefined}
    >
      <Thumbnail grid={item} />
    </RoomCard>
  );
}

/** Those that the viewer has set or joined. */
export function AssignmentShelf() {
  const list = useList<AssignmentItem>("assignments?scope=mine&order=updated&limit=12");
  return <Shelf title={t("assignments")} list={list} Card={AssignmentCard} />;
}
