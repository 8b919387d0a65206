import { useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { formatAge } from "../../i18n";
import { useList } from "../../net/lists";
import type { Schemas } from "../../net/types";
import { RoomCard, Shelf } from "../../ui/Cards";
import { Icon } from "../../ui/Icon";
import { Board } from "../board/Board";
import { cropAround } from "../lobby/Cards";
import { NewBoard } from "../study/analysis/Import";
import { RENJU_SIZE, studyOf, type Study } from "../study/analysis/study";
import { t } from "./messages";
import { SaveAsStudy } from "./SaveAsStudy";

type ListedStudy = Schemas["ListedStudy"];

function Card({ item: { id, name, owner, updated_ms, size, position } }: { item: ListedStudy }) {
  const board = { size, moves: position };
  return (
    <RoomCard
      href={`gomoku/studies/${id}`}
      title={name}
      detail={`${owner?.name ?? ""} · ${formatAge(updated_ms)}`}
    >
      <Board {...board} crop={cropAround(board)} bare label="" />
    </RoomCard>
  );
}

export function StudiesPage() {
  const mine = useList<ListedStudy>("studies?scope=mine&order=updated&limit=12");
  const shared = useList<ListedStudy>("studies?scope=public&limit=12");
  const [isChoosing, setChoosing] = useState(false);
  const [chosen, choose] = useState<Study>();
  useTitle(t("studies"));
  return (
    <div class="page">
      <div class="lobby-top">
        <div class="stack">
          <h1>{t("studies")}</h1>
          <p class="muted">{t("pitch")}</p>
        </div>
        <button class="primary" onClick={() => setChoosing(true)}>
          <Icon name="plus" />
          {t("create")}
        </button>
      </div>
      <Shelf title={t("mine")} list={mine} Card={Card} empty={t("none")} />
      <Shelf title={t("public")} list={shared} Card={Card} />
      {isChoosing && (
        <NewBoard
          study={studyOf({ rule: "renju", size: RENJU_SIZE, moves: [] })}
          onStart={(study) => {
            setChoosing(false);
            choose(study);
          }}
          onClose={() => setChoosing(false)}
        />
      )}
      {chosen && <SaveAsStudy study={chosen} onClose={() => choose(undefined)} />}
    </div>
  );
}
