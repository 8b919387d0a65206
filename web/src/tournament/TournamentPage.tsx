import { useEffect, useState } from "preact/hooks";
import { navigate, useTitle } from "../app/router";
import { clockText, gameText } from "../gomoku/words";
import { t as common } from "../i18n/common";
import { useRoom } from "../net/room";
import { me } from "../net/session";
import { Chat } from "../ui/Chat";
import { Choice } from "../ui/Choice";
import { DownloadButton } from "../ui/download";
import { Action } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Notice";
import { ShareDialog } from "../ui/Share";
import { Crosstable } from "./Crosstable";
import { Desk, EntryLink, ownRow } from "./Desk";
import { fold, followStandings } from "./fold";
import { SettingsDialog } from "./forms";
import { t } from "./messages";
import { Standings } from "./Standings";
import type { TournamentProps } from "./types";
import { Wall } from "./Wall";
import { progressText } from "./words";

const VIEWS = { standings: Standings, boards: Wall, crosstable: Crosstable };
type ViewName = keyof typeof VIEWS;

function Heading(props: TournamentProps) {
  const { room, tournament } = props;
  const { name, system, terms, owner, status, role, standings, rounds } = tournament;
  const [dialog, setDialog] = useState<"share" | "settings">();
  const close = (): void => setDialog(undefined);
  const facts = [
    t(`system.${system}`),
    t("players", { n: standings.length }),
    gameText(terms),
    clockText(terms.clock),
    owner && t("organiser", { name: owner.name }),
  ];
  return (
    <div class="tournament-heading row wrap between">
      <div class="stack">
        <div class="row wrap">
          <h1>{name}</h1>
          <span class="badge">{progressText({ ...tournament, round: rounds.length })}</span>
        </div>
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <div class="row">
        {role === "owner" && (
          <button onClick={() => setDialog("settings")}>
            <Icon name="pencil" />
            {t("settings")}
          </button>
        )}
        <button onClick={() => setDialog("share")}>
          <Icon name="share" />
          {common("share")}
        </button>
      </div>
      {dialog === "settings" && <SettingsDialog {...props} onClose={close} />}
      {dialog === "share" && (
        <ShareDialog
          room={room}
          view={tournament}
          path={`tournaments/${room.id}`}
          isJoint={status !== "waiting"}
          onClose={close}
        >
          {status !== "over" && <EntryLink {...props} />}
        </ShareDialog>
      )}
    </div>
  );
}

function Results(props: TournamentProps) {
  const { room, tournament } = props;
  const [shown, setShown] = useState<ViewName>("standings");
  const View = VIEWS[shown];
  if (tournament.status === "waiting") return <Standings {...props} />;
  const mayUnlist =
    tournament.status === "over" && (tournament.role === "owner" || ownRow(tournament));
  return (
    <>
      <div class="tournament-views">
        <Choice
          label={t("view")}
          value={shown}
          options={(Object.keys(VIEWS) as ViewName[]).map((name) => [name, t(name)])}
          onChange={setShown}
        />
      </div>
      <View {...props} />
      <div class="row wrap">
        {(["csv", "sgf"] as const).map((format) => (
          <DownloadButton
            class="small"
            path={`tournaments/${room.id}/export?format=${format}`}
            name={`${tournament.name}.${format}`}
          >
            {t(format)}
          </DownloadButton>
        ))}
        {mayUnlist && (
          <Action
            class="small quiet"
            onClick={() => room.command("delete").then(() => navigate("tournaments"))}
          >
            {t("unlist")}
          </Action>
        )}
      </div>
    </>
  );
}

export function TournamentPage({ id, invite }: { id: string; invite: string | null }) {
  const { room, view: tournament, error } = useRoom(id, fold, invite, me.value?.id);
  useEffect(() => followStandings(room), [room]);
  useTitle(tournament?.name);
  if (!tournament || error) return <Loading error={error} />;
  const props = { room, tournament };
  return (
    <div class="page tournament">
      <Heading {...props} />
      <Desk {...props} />
      <section class="tournament-results stack">
        <Results {...props} />
      </section>
      <Chat room={room} lines={tournament.chat} />
    </div>
  );
}
