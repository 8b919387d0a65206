import type { Area } from "../app/area";
import type { Place } from "../app/router";
import { NotFound } from "../ui/Notice";
import { AssignmentPage } from "./assignment/AssignmentPage";
import { ProjectorPage } from "./assignment/ProjectorPage";
import { DailyPage } from "./daily/DailyPage";
import { EditorPage } from "./edit/EditorPage";
import { PrintPage } from "./print/PrintPage";
import { Card, Showcase, Starter, type Item } from "./section/cards";
import { SectionPage } from "./section/SectionPage";
import { CopyPage } from "./solve/CopyPage";
import { SolvePage } from "./solve/SolvePage";

function Page({ place: { path, hash, query } }: { place: Place }) {
  const [, id, part] = path;
  if (!id) return <SectionPage />;
  if (id === "daily") return <DailyPage query={query} />;
  if (id === "draft" && part) return <EditorPage id={part} />;
  if (id === "class" && part && path[3] === "projector") return <ProjectorPage id={part} />;
  if (id === "class" && part) return <AssignmentPage id={part} invite={hash.get("invite")} />;
  if (part === "copy") return <CopyPage id={id} invite={hash.get("invite")} />;
  if (part === "print") return <PrintPage id={id} />;
  return part ? <NotFound /> : <SolvePage id={id} invite={hash.get("invite")} />;
}

export const crossword: Area<Item> = {
  section: "crossword",
  collection: "crosswords",
  Page,
  Starter,
  Showcase,
  Card,
};
