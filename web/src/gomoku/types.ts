import type { Schemas } from "../net/types";

export type Match = Schemas["Match"];
export type ListedMatch = Schemas["ListedMatch"];
export type Summary = Schemas["MatchSummary"];
export type Terms = Omit<Schemas["MatchTerms"], "opponent" | "level">;
export type Opponent = Match["opponent"];
export type Fouls = Match["fouls"];
export type Opening = Match["opening"];
export type TimeControl = NonNullable<Match["clock"]>;
export type Result = Schemas["MatchResult"];
export type Step = NonNullable<Match["step"]>;
export type Reading = Schemas["ClockReading"];
export type Proposal = Schemas["MatchEventProposed"]["proposal"];
export type OpeningChoice = Schemas["MatchEventChose"]["choice"];
