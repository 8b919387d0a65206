/** What happens next in a tournament, and what a player or the organiser can do about it. */
import { useEffect, useState } from "preact/hooks";
import { linkTo, navigate } from "../app/router";
import { serverNow } from "../net/link";
import { me } from "../net/session";
import { confirmed } from "../ui/confirm";
import { CopyField, LoopbackHint } from "../ui/Copy";
import { Action } from "../ui/Form";
import { markedName } from "../ui/PlayerName";
import { QrCode } from "../ui/QrCode";
import { t } from "./messages";
import type { Pairing, StandingRow, Tournament, TournamentProps } from "./types";
import { timeText } from "./words";

const HOUR_S = 3600;

export function ownRow({ standings }: Tournament): StandingRow | undefined {
  const own = standings.filter(({ player }) => player.id === me.value?.id);
  return own.find(({ withdrawn }) => !withdrawn) ?? own[0];
}

function openGames({ rounds }: Tournament): Pairing[] {
  return rounds.at(-1)?.pairings.filter(({ result }) => !result) ?? [];
}

function isInLastRound({ rounds, round_limit }: Tournament): boolean {
  return rounds.length >= (round_limit ?? Infinity);
}

/** Shows nothing to anyone but the organiser. */
export function EntryLink({ tournament: { id, invite } }: TournamentProps) {
  if (!invite) return null;
  const link = linkTo(`tournaments/${id}#invite=${invite}`);
  return (
    <>
      <CopyField label={t("inviteLink")} value={link} />
      <small>{t("inviteHint")}</small>
      <QrCode text={link} label={t("qrCode")} />
    </>
  );
}

function Countdown({ round, dueMs }: { round: number; dueMs: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(Math.ceil((dueMs - serverNow()) / 1000), 0);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <p class="digits">
      {seconds < HOUR_S
        ? t("nextIn", { round, time })
        : t("nextAt", { round, time: timeText(dueMs) })}
    </p>
  );
}

function Progress({ tournament }: TournamentProps) {
  const { status, standings, rounds, next_round_ms, role } = tournament;
  const open = openGames(tournament).length;
  if (status === "over") {
    const names = standings
      .filter(({ rank }) => rank === 1)
      .map(({ player }) => markedName(player));
    return (
      <>
        <h2>
          {t("winner", {
            n: names.length,
            names: names.slice(0, 5).join(" · ") + (names.length > 5 ? " …" : ""),
          })}
        </h2>
        {tournament.no_pairing && <p class="muted">{t("noPairing")}</p>}
      </>
    );
  }
  if (open)
    return (
      <p>{`${t("openGames", { n: open })} ${isInLastRound(tournament) ? t("lastRound") : ""}`}</p>
    );
  if (next_round_ms === null)
    return role === "owner" || !rounds.length ? null : <p>{t("awaitsOrganiser")}</p>;
  if (standings.length < 2 && next_round_ms < serverNow()) return <p>{t("awaitsSecond")}</p>;
  return <Countdown round={rounds.length + 1} dueMs={next_round_ms} />;
}

function Entry({ room, tournament }: TournamentProps) {
  const { role, visibility, rounds, late_entry } = tournament;
  const row = ownRow(tournament);
  if (row?.withdrawn === "removed" || isInLastRound(tournament)) return null;
  if (!row && rounds.length && !late_entry) return null;
  if (visibility !== "public" && role !== "owner" && role !== "editor")
    return <p class="muted">{t("needsInvite")}</p>;
  // The address then holds no secret, and can be passed on to spectators.
  const join = (): Promise<void> =>
    room.command("join").then(() => navigate(`tournaments/${room.id}`, { replace: true }));
  return (
    <Action class={role === "owner" ? undefined : "primary"} onClick={join}>
      {t(row ? "comeBack" : role === "owner" ? "playToo" : "join")}
    </Action>
  );
}

function OwnPart(props: TournamentProps) {
  const { room, tournament } = props;
  const [own, row] = [me.value?.id, ownRow(tournament)];
  const game = openGames(tournament).find(({ black, white }) => own === black || own === white);
  const hasBye = tournament.rounds.at(-1)?.byes.some(({ player }) => player === own);
  const isLast = isInLastRound(tournament);
  async function withdraw(): Promise<void> {
    const action = t("withdraw");
    if (await confirmed({ title: action, text: t("withdrawWarning"), action }))
      await room.command("withdraw");
  }
  return (
    <>
      {game && (
        <a class="button primary" href={`gomoku/${game.match}`}>
          {t("toBoard")}
        </a>
      )}
      {!row || row.withdrawn ? (
        <Entry {...props} />
      ) : (
        <>
          {!game && (hasBye || !isLast) && <p class="muted">{t(hasBye ? "hasBye" : "entered")}</p>}
          {!isLast && <Action onClick={withdraw}>{t("withdraw")}</Action>}
        </>
      )}
    </>
  );
}

function OrganiserPart({ room, tournament }: TournamentProps) {
  const round = tournament.rounds.length + 1;
  async function finish(): Promise<void> {
    const action = t("finish");
    if (await confirmed({ title: action, text: t("finishWarning"), action }))
      await room.command("finish");
  }
  if (round === 1) {
    return (
      <Action
        class="primary"
        disabled={tournament.standings.length < 2}
        onClick={() => room.command("start")}
      >
        {t("start")}
      </Action>
    );
  }
  if (isInLastRound(tournament)) return null;
  const isRunning = openGames(tournament).length > 0;
  if (isRunning && round > tournament.round_count) return null;
  return (
    <>
      <Action
        class="primary"
        disabled={isRunning}
        onClick={() => room.command("next_round", { round })}
      >
        {t("nextRound", { round })}
      </Action>
      <Action onClick={finish}>{t("finish")}</Action>
    </>
  );
}

export function Desk(props: TournamentProps) {
  const { status, role } = props.tournament;
  return (
    <section class="tournament-desk panel stack">
      <Progress {...props} />
      {status !== "over" && role === "owner" && <OrganiserPart {...props} />}
      {status !== "over" && <OwnPart {...props} />}
      {status === "waiting" && role === "owner" && (
        <>
          <EntryLink {...props} />
          <LoopbackHint />
        </>
      )}
    </section>
  );
}
