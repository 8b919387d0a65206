/** What is on the wire, by the names that the client uses. docs/api is the source of them all. */
import type { components, operations } from "gridhall-api";

export type Schemas = components["schemas"];

type JsonOf<Content> = Content extends { content: { "application/json": infer Body } }
  ? Body
  : never;

/** What an operation answers when it succeeds. */
export type Answer<Id extends keyof operations> = JsonOf<
  operations[Id]["responses"][keyof operations[Id]["responses"]]
>;

export type Player = Schemas["Player"];
export type Visibility = Schemas["Visibility"];
export type Role = Schemas["Role"];
export type ChatLine = Schemas["ChatLine"];
export type RoomView = Schemas["Room"];
export type RoomEvent = Schemas["AnyEvent"];
export type ListItem = Schemas["ListedRoom"];
export type Problem = Schemas["Refusal"];
export type ClientMessage = Schemas["ClientMessage"];
export type ServerMessage = Schemas["ServerMessage"];
