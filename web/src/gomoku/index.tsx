import type { Area } from "../app/area";
import type { Place } from "../app/router";
import { Card, Showcase, Starter } from "./lobby/Cards";
import { Lobby } from "./lobby/Lobby";
import { MatchPage } from "./match/MatchPage";
import { StudiesPage } from "./studies/StudiesPage";
import { StudyPage } from "./studies/StudyPage";
import { AnalysisPage, RulesPage } from "./study";
import { TacticsPage } from "./tactics/TacticsPage";
import type { ListedMatch } from "./types";

function Page({ place }: { place: Place }) {
  const id = place.path[1];
  if (id === "analysis") return <AnalysisPage key={place.query.toString()} />;
  if (id === "studies") {
    const study = place.path[2];
    return study ? <StudyPage id={study} invite={place.hash.get("invite")} /> : <StudiesPage />;
  }
  if (id === "tactics") return <TacticsPage problem={place.query.get("problem")} />;
  if (id === "rules") return <RulesPage />;
  return id ? (
    <MatchPage id={id} invite={place.hash.get("invite")} />
  ) : (
    <Lobby query={place.query} />
  );
}

export const gomoku: Area<ListedMatch> = {
  section: "gomoku",
  collection: "matches",
  Page,
  Starter,
  Showcase,
  Card,
};
