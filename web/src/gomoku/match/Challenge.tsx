/** A match whose open seats are kept for named players. */
import { linkTo, navigate } from "../../app/router";
import { me } from "../../net/session";
import type { Schemas } from "../../net/types";
import { dismissRoom } from "../../notices/feed";
import { CopyField } from "../../ui/Copy";
import { Action } from "../../ui/Form";
import { markedName } from "../../ui/PlayerName";
import { BlockButton } from "../people/blocking";
import { t } from "./messages";
import type { Seat } from "./seat";
import { TermsList } from "./TermsList";

const COLORS = ["black", "white"] as const;

export function Challenge({ seat, invited }: { seat: Seat; invited: Schemas["MatchPlayers"] }) {
  const { room, match, color } = seat;
  const kept = COLORS.find((each) => invited[each]?.id === me.value?.id);
  if (kept) {
    const answer = (command: string) => (): Promise<void> => {
      dismissRoom(match.id);
      return room.command(command);
    };
    return (
      <section class="invitation panel stack">
        <h2>{t("challengedBy", { name: match.owner ? markedName(match.owner) : "" })}</h2>
        <TermsList match={match} />
        <p class="row">
          <span class={`chip ${kept}`} />
          {t("youStartAs", { stone: t(`stone.${kept}`) })}
        </p>
        <div class="match-buttons">
          <Action class="primary" onClick={answer("join")}>
            {t("acceptChallenge")}
          </Action>
          <Action onClick={answer("decline_challenge")}>{t("declineChallenge")}</Action>
          {match.owner && (
            <BlockButton player={match.owner} onBlocked={answer("decline_challenge")} />
          )}
        </div>
      </section>
    );
  }
  const names = COLORS.flatMap((each) => invited[each]?.name ?? []).join(" · ");
  const secret = match.visibility === "private" ? `#invite=${match.watch_invite}` : "";
  return (
    <section class="invitation panel stack">
      <h2>{t("awaiting", { names })}</h2>
      {match.role === "owner" && (
        <>
          <p class="muted">{t("challengeHint")}</p>
          <CopyField label={t("inviteLink")} value={linkTo(`gomoku/${match.id}${secret}`)} />
        </>
      )}
      {(color ?? match.role === "owner") && (
        <Action onClick={() => room.command("abort").then(() => navigate("gomoku"))}>
          {t("cancelMatch")}
        </Action>
      )}
    </section>
  );
}
