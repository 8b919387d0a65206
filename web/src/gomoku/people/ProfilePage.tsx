import { useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { useResource } from "../../net/resource";
import { changeSession, me } from "../../net/session";
import type { Answer, Schemas } from "../../net/types";
import { confirmed } from "../../ui/confirm";
import { DownloadButton } from "../../ui/download";
import { Action } from "../../ui/Form";
import { Loading } from "../../ui/Notice";
import { BotMark, PlayerName } from "../../ui/PlayerName";
import { NewMatch } from "../lobby/NewMatch";
import { BlockButton, unblock } from "./blocking";
import { apiFilters, Filters } from "./Filters";
import { t } from "./messages";
import { Ratings } from "./Ratings";
import { Matches, Tallies } from "./Record";
import "./people.css";

type Results = Answer<"getResults">;

interface ProfileProps {
  profile: Schemas["Profile"];
  reload: () => Promise<void>;
}

function AgainstYou({ id }: { id: string }) {
  const path = `players/${id}/results?opponent=${me.value?.id}`;
  const [met] = useResource<Results>(path).value?.opponents ?? [];
  if (!met) return null;
  const { wins, draws, losses } = met;
  return <p class="muted">{t("againstYou", { wins, draws, losses })}</p>;
}

function VisitorsButtons({ profile, reload }: ProfileProps) {
  const [isChallenging, setChallenging] = useState(false);
  return (
    <div class="row">
      <button class="primary" onClick={() => setChallenging(true)}>
        {t("challenge")}
      </button>
      {profile.blocked ? (
        <Action onClick={() => unblock(profile).then(reload)}>{t("unblock")}</Action>
      ) : (
        <BlockButton player={profile} onBlocked={reload} />
      )}
      {isChallenging && (
        <NewMatch opponent="human" rival={profile} onClose={() => setChallenging(false)} />
      )}
    </div>
  );
}

function Blocks() {
  const { value, reload } = useResource<Answer<"listBlocks">>("blocks");
  if (!value?.items.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("blocked")}</h2>
      <ul class="people-rows">
        {value.items.map((player) => (
          <li key={player.id} class="row between">
            <PlayerName player={player} />
            <Action class="small" onClick={() => unblock(player).then(reload)}>
              {t("unblock")}
            </Action>
          </li>
        ))}
      </ul>
    </section>
  );
}

function BotButton({ profile, reload }: ProfileProps) {
  async function mark(): Promise<void> {
    if (!(await confirmed({ title: t("asBot"), text: t("asBotWarning"), action: t("asBot") })))
      return;
    await changeSession("account/bot");
    await reload();
  }
  if (profile.bot ?? Object.values(profile.ratings).some(({ games }) => games)) return null;
  return (
    <Action class="quiet small centered" onClick={mark}>
      {t("asBot")}
    </Action>
  );
}

function FilteredTallies({ path }: { path: string }) {
  const { value } = useResource<Results>(path);
  return value ? <Tallies results={value} /> : null;
}

function History({ id, query }: { id: string; query: URLSearchParams }) {
  const filters = apiFilters(query);
  const [wasFiltered] = useState(Boolean(filters));
  const all = useResource<Results>(`players/${id}/results`).value;
  return (
    <div class="profile-columns">
      <section class="panel stack">
        <div class="row between wrap">
          <h2>{t("matches")}</h2>
          <DownloadButton class="small" path={`players/${id}/export?${filters}`}>
            {t("download")}
          </DownloadButton>
        </div>
        <details open={wasFiltered}>
          <summary>{t("filters")}</summary>
          <Filters query={query} results={all} />
        </details>
        {filters && <a href={`players/${id}`}>{t("clear")}</a>}
        <Matches key={filters} player={id} filters={filters} />
        <small>{t("visibleOnly")}</small>
      </section>
      {filters ? (
        <FilteredTallies key={filters} path={`players/${id}/results?${filters}`} />
      ) : (
        all && <Tallies results={all} />
      )}
    </div>
  );
}

export function ProfilePage({ id, query }: { id: string; query: URLSearchParams }) {
  const { value: profile, error, reload } = useResource<Schemas["Profile"]>(`players/${id}`);
  useTitle(profile?.name);
  if (!profile) return <Loading error={error} />;
  const isOwn = id === me.value?.id;
  return (
    <div class="page profile">
      <div class="row between wrap">
        <div class="profile-name">
          <h1>
            <BotMark player={profile} />
            <bdi>{profile.name}</bdi>
          </h1>
          {profile.guest && <p class="muted">{t("guest")}</p>}
          {!isOwn && <AgainstYou id={id} />}
          <a href="players">{t("players")}</a>
        </div>
        {!isOwn && <VisitorsButtons profile={profile} reload={reload} />}
      </div>
      {!profile.guest && <Ratings profile={profile} />}
      <History id={id} query={query} />
      {isOwn && <Blocks />}
      {isOwn && !profile.guest && <BotButton profile={profile} reload={reload} />}
    </div>
  );
}
