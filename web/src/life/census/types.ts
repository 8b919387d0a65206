import type { Answer, Schemas } from "../../net/types";

/** What any pattern or object is. */
export type Described = Schemas["LifeDescription"];
export type Kind = Described["kind"];
export type Rarity = Pick<Described, "one_in" | "rarer_than">;
export type Identity = Schemas["LifeIdentity"];
export type Species = Schemas["LifeObject"];
export type Counted = Species & { count: number };
export type Place = Schemas["LifePlace"];
export type Census = Schemas["LifeCensus"];
export type Haul = Answer<"searchSoups">;
export type Find = Schemas["LifeFind"];
