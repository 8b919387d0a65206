import { useLayoutEffect, useState } from "preact/hooks";
import { disconnect, listen } from "../net/link";
import type { ServerMessage } from "../net/types";

const REFUSALS = [
  "not_found",
  "deleted",
  "unauthenticated",
  "not_admitted",
  "room_damaged",
  "invalid_field",
  "no_frames",
];

/** True once the server says that a stranger cannot see the room. The link is then closed. */
export function useRefusal(): boolean {
  const [isRefused, setRefused] = useState(false);
  function message(news: ServerMessage): void {
    if (news.op !== "error" || !REFUSALS.includes(news.error.code)) return;
    setRefused(true);
    disconnect();
  }
  useLayoutEffect(() => listen({ message }), []);
  return isRefused;
}
