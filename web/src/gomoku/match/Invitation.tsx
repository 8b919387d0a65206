/** A match with a free seat: the host sees the link to send, and a visitor the terms. */
import { useMemo } from "preact/hooks";
import qrcode from "qrcode-generator";
import { linkTo, navigate } from "../../app/router";
import { CopyField, LoopbackHint } from "../../ui/Copy";
import { Action } from "../../ui/Form";
import { t as word } from "../messages";
import { Challenge } from "./Challenge";
import { t } from "./messages";
import type { Seat } from "./seat";
import { TermsList } from "./TermsList";

const QUIET_ZONE = 4;

function QrCode({ text }: { text: string }) {
  const { side, path } = useMemo(() => {
    const code = qrcode(0, "M");
    code.addData(text);
    code.make();
    const indices = [...Array(code.getModuleCount()).keys()];
    const squares = indices.flatMap((y) =>
      indices.map((x) => (code.isDark(y, x) ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { side: indices.length + 2 * QUIET_ZONE, path: squares.join("") };
  }, [text]);
  return (
    <svg
      class="qr-code"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      role="img"
      aria-label={t("qrCode")}
    >
      <path d={path} />
    </svg>
  );
}

function Hosting({ seat: { room, match } }: { seat: Seat }) {
  const isPublic = match.visibility === "public";
  const link = linkTo(`gomoku/${match.id}#invite=${match.invite}`);
  return (
    <>
      <p class="muted">{t(isPublic ? "waitInLobby" : "waitForFriend")}</p>
      <CopyField label={t("inviteLink")} value={link} />
      <LoopbackHint />
      <QrCode text={link} />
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
  const host = seat.match.owner?.name ?? "";
  return (
    <section class="invitation panel stack">
      <h2>{seat.color ? word("waiting") : t("invitedBy", { name: host })}</h2>
      {seat.color ? <Hosting seat={seat} /> : <Joining seat={seat} invite={invite} />}
    </section>
  );
}
