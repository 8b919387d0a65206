import type { ComponentChildren } from "preact";
import { navigate } from "../app/router";
import { toastError } from "../ui/toast";
import type { TournamentProps } from "./types";

interface MatchLinkProps extends TournamentProps {
  match: string;
  label: string;
  children: ComponentChildren;
}

/** A private tournament first has to let its member into the match. */
export function MatchLink({ room, tournament, match, label, children }: MatchLinkProps) {
  const href = `gomoku/${match}`;
  function follow(event: MouseEvent): void {
    if (tournament.visibility !== "private") return;
    const admitted = room.command("watch", { match });
    const staysHere = event.button || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!staysHere) event.preventDefault();
    admitted.then(() => staysHere || navigate(href), toastError);
  }
  return (
    <a href={href} aria-label={label} title={label} onClick={follow} onAuxClick={follow}>
      {children}
    </a>
  );
}
