import type { Place } from "../../app/router";
import { PlayersPage } from "./PlayersPage";
import { ProfilePage } from "./ProfilePage";

export function PeoplePage({ place: { path, query } }: { place: Place }) {
  return path[1] ? <ProfilePage id={path[1]} query={query} /> : <PlayersPage />;
}
