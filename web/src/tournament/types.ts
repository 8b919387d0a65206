import type { Room } from "../net/room";
import type { Schemas } from "../net/types";

export type Tournament = Schemas["Tournament"];
export type ListedTournament = Schemas["ListedTournament"];
export type TournamentEvent = Schemas["TournamentEvent"];
export type TournamentRoom = Room<Tournament, TournamentEvent>;
export type TournamentSettings = Schemas["TournamentSettings"];
export type Pairing = Schemas["TournamentPairing"];
export type StandingRow = Schemas["TournamentStanding"];
export type GameScore = Schemas["GameScore"];

/** What the parts of a tournament's page are given. */
export interface TournamentProps {
  room: TournamentRoom;
  tournament: Tournament;
}
