import type { Place } from "../app/router";
import { Tournaments } from "./Lists";
import { TournamentPage } from "./TournamentPage";
import "./errors";
import "./tournament.css";

export function TournamentsSection({ place }: { place: Place }) {
  const id = place.path[1];
  return id ? (
    <TournamentPage key={id} id={id} invite={place.hash.get("invite")} />
  ) : (
    <Tournaments />
  );
}
