import { useState } from "preact/hooks";
import type { Area } from "../app/area";
import { areas } from "../app/areas";
import { useTitle } from "../app/router";
import { t } from "../i18n/common";
import { useList } from "../net/lists";
import type { ListItem } from "../net/types";
import { Shelf } from "../ui/Cards";

const SHOWN_AT_FIRST = 6;

type OwnItem = ListItem & { area: Area };

function OwnCard({ item }: { item: OwnItem }) {
  return <item.area.Card item={item} />;
}

function MyGames() {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const lists = areas.map((area) => ({
    area,
    ...useList(`${area.collection}?scope=mine&order=updated`),
  }));
  const all = lists
    .flatMap(({ area, items = [] }) => items.map((item) => ({ ...item, area })))
    .sort((a, b) => b.updated_ms - a.updated_ms);
  function showMore(): void {
    setShown(shown * 3);
    if (shown * 3 >= all.length) for (const list of lists) list.showMore?.();
  }
  const hasMore = all.length > shown || lists.some((list) => list.showMore);
  const list = { items: all.slice(0, shown), showMore: hasMore ? showMore : undefined };
  return <Shelf title={t("myGames")} list={list} Card={OwnCard} />;
}

export function Home() {
  useTitle(undefined);
  return (
    <div class="page">
      <div class="welcome">
        <h1>{t("tagline")}</h1>
        <p class="muted">{t("taglineMore")}</p>
      </div>
      <div class="starters">
        {areas.map((area) => (
          <area.Starter />
        ))}
      </div>
      <MyGames />
      {areas.map((area) => (
        <area.Showcase />
      ))}
      <footer class="site-footer">
        <a href="docs">{t("api")}</a>
        <a href="notices.txt">{t("notices")}</a>
      </footer>
    </div>
  );
}
