/** A match with a free seat: the host sees the link to send, and a visitor the terms. */
import { linkTo, navigate } from "../../app/router";
import { CopyField, LoopbackHint } from "../../ui/Copy";
import { Action } from "../../ui/Form";
import { markedName } from "../../ui/PlayerName";
import { QrCode } from "../../ui/QrCode";
import { t as word } from "../messages";
import { Challenge } from "./Challenge";
import { t } from "./messages";
import type { Seat } from "./seat";
import { TermsList } from "./TermsList";

function Hosting({ seat: { room, match } }: { seat: Seat }) {
  const isPublic = match.visibility === "public";
  const link = linkTo(`gomoku/${match.id}#invite=${match.invite}`);
  return (
    <>
      <p class="muted">{t(isPublic ? "waitInLobby" : "waitForFriend")}</p>
      <CopyField label={t("inviteLink")} value={link} />
      <LoopbackHint />
      <QrCode text={link} label={t("qrCode")} />
      <div class="match-buttons">
        {!isPublic && (
          <button onClick={() => room.act("share", { visibility: "public" })}>
            {t("listInLobby")}
          </button>
        )}
        <Action onClick={() => room.command("abort").then(() => navigate("gomoku"))}>
          {t("cancelMatch")}
        </Action>
      </div>
    </>
  );
}

function Joining({ seat: { room, match }, invite }: { seat: Seat; invite: string | null }) {
  const free = match.players.black ? "white" : "black";
  const mayJoin = match.visibility === "public" || (invite && match.role !== "viewer");
  // The address then holds no secret, and can be passed on to spectators.
  const join = (): Promise<void> =>
    room.command("join", { invite }).then(() => navigate(`gomoku/${match.id}`, { replace: true }));
  return (
    <>
      <TermsList match={match} />
      <p class="muted">
        {word(`rule.${match.rule}.hint`)} {word(`opening.${match.opening}.hint`)}
      </p>
      {mayJoin ? (
        <>
          <p class="row">
            <span class={`chip ${free}`} />
            {t("youStartAs", { stone: t(`stone.${free}`) })}
          </p>
          <Action class="primary" onClick={join}>
            {word("join")}
          </Action>
        </>
      ) : (
        <p>{t("needsInvite")}</p>
      )}
    </>
  );
}

export function Invitation({ seat, invite }: { seat: Seat; invite: string | null }) {
  if (seat.match.invited) return <Challenge seat={seat} invited={seat.match.invited} />;
  const host = seat.match.owner ? markedName(seat.match.owner) : "";
  return (
    <section class="invitation panel stack">
      <h2>{seat.color ? word("waiting") : t("invitedBy", { name: host })}</h2>
      {seat.color ? <Hosting seat={seat} /> : <Joining seat={seat} invite={invite} />}
    </section>
  );
}
