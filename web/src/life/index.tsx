import { useRef } from "preact/hooks";
import type { Area } from "../app/area";
import { useTitle, type Place } from "../app/router";
import { useList } from "../net/lists";
import { Shelf, StarterCard } from "../ui/Cards";
import { Action } from "../ui/Form";
import { CensusPage } from "./census/CensusPage";
import { Help } from "./Help";
import "./life.css";
import { Card, Lobby } from "./Lobby";
import { t } from "./messages";
import { createWorld } from "./NewWorld";
import { WorldPage } from "./page/WorldPage";
import { LivePicture } from "./Pictures";
import type { WorldItem } from "./types";

function Showcase() {
  const list = useList<WorldItem>("worlds?scope=public&limit=6");
  return <Shelf title={t("worlds")} list={list} Card={Card} href="life" />;
}

/** The server's own world if it is listed, and otherwise the one with most watchers. */
function featured(worlds: WorldItem[] = []): string | undefined {
  const best =
    worlds.find(({ owner }) => !owner) ?? [...worlds].sort((a, b) => b.watchers - a.watchers)[0];
  return best?.id;
}

function Starter() {
  const { items } = useList<WorldItem>("worlds?scope=public&status=running");
  const shown = useRef<string>();
  const live = (shown.current ??= featured(items));
  return (
    <StarterCard
      title={t("title")}
      text={t("pitch")}
      href={live ? `life/${live}` : "life"}
      picture={live && <LivePicture id={live} />}
    >
      <Action class="primary" onClick={() => createWorld({ soup: {}, running: true })}>
        {t("create")}
      </Action>
      <a class="button" href="life">
        {t("patterns")}
      </a>
    </StarterCard>
  );
}

function HelpPage() {
  useTitle(t("howItWorks"));
  return (
    <div class="page narrow">
      <h1>{t("howItWorks")}</h1>
      <Help />
    </div>
  );
}

function Page({ place: { path, hash } }: { place: Place }) {
  if (path[1] === "help") return <HelpPage />;
  if (path[1] === "census") return <CensusPage />;
  return path[1] ? <WorldPage id={path[1]} hash={hash} /> : <Lobby />;
}

export const life: Area<WorldItem> = {
  section: "life",
  collection: "worlds",
  Page,
  Starter,
  Showcase,
  Card,
};
