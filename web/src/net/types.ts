/** What every kind of room has in common on the wire. */

export interface Player {
  id: string;
  name: string;
}

export type Visibility = "public" | "unlisted" | "private";
export type Role = "none" | "viewer" | "editor" | "owner";

export interface ChatLine {
  seq: number;
  at_ms: number;
  player: Player;
  text: string;
  has_account?: boolean;
}

export interface RoomView {
  id: string;
  seq: number;
  now_ms: number;
  created_ms: number;
  owner: Player | null;
  visibility: Visibility;
  role: Role;
  members: Record<string, { name: string; role: Role }>;
  chat: ChatLine[];
  invite?: string;
  watch_invite?: string;
}

export interface RoomEvent {
  seq: number;
  type: string;
  at_ms: number;
  actor: string | null;
}

export interface ListItem {
  id: string;
  owner: Player | null;
  visibility: Visibility;
  status: string;
  watchers: number;
  created_ms: number;
  updated_ms: number;
}

export interface Problem {
  code: string;
  detail: string;
  field?: string;
  facts?: Record<string, string>;
}
