import { useEffect, useState } from "preact/hooks";
import { AccountPage, Banned, Doorway } from "../account/AccountPage";
import { ResetPage } from "../account/ResetPage";
import { SignInLink } from "../account/SignInLink";
import { AdminPage } from "../admin/AdminPage";
import { DocsPage } from "../docs/DocsPage";
import { PeoplePage } from "../gomoku/people";
import { Home } from "../home/Home";
import { errorText, language } from "../i18n";
import { t } from "../i18n/common";
import { linkState } from "../net/link";
import { followChanges, standing, startSession, type Standing } from "../net/session";
import { TournamentsSection } from "../tournament";
import { Confirmations } from "../ui/confirm";
import { Loading, NotFound, Notice } from "../ui/Notice";
import { useStore } from "../ui/store";
import { Toasts } from "../ui/toast";
import { areas } from "./areas";
import { Header } from "./Header";
import { place } from "./router";

function Page({ standing }: { standing: Standing }) {
  const here = useStore(place);
  const area = areas.find(({ section }) => section === here.path[0]);
  if (area) return <area.Page key={here.path.join("/")} place={here} />;
  if (here.path[0] === "players") return <PeoplePage key={here.path.join("/")} place={here} />;
  if (here.path[0] === "account") return <AccountPage standing={standing} />;
  if (here.path[0] === "admin") return <AdminPage isAdmin={standing.admin} />;
  if (here.path[0] === "tournaments") return <TournamentsSection place={here} />;
  if (here.path[0] === "docs") return <DocsPage />;
  return here.path.length ? <NotFound /> : <Home />;
}

function Session() {
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    if (!error) startSession().catch(setError);
  }, [error]);
  useEffect(() => followChanges(setError), []);
  const current = useStore(standing);
  const { arrivals, hash } = useStore(place);
  if (!error) {
    if (!current) return <Loading />;
    if (current.banned) return <Banned />;
    const key = `${current.player?.id} ${arrivals}`;
    if (hash.has("link")) return <SignInLink key={key} hash={hash} standing={current} />;
    if (hash.has("reset")) return <ResetPage key={arrivals} linked={hash.get("reset") ?? ""} />;
    return current.admitted ? <Page key={key} standing={current} /> : <Doorway key={key} />;
  }
  return (
    <Notice text={errorText(error)}>
      <button onClick={() => setError(undefined)}>{t("retry")}</button>
    </Notice>
  );
}

export function App() {
  document.documentElement.lang = useStore(language);
  const isOffline = useStore(linkState) === "offline";
  return (
    <>
      <button class="skip" onClick={() => document.querySelector("main")?.focus()}>
        {t("skip")}
      </button>
      <Header />
      <div role="status">{isOffline && <p class="offline">{t("offline")}</p>}</div>
      <main tabIndex={-1}>
        <Session />
      </main>
      <Confirmations />
      <Toasts />
    </>
  );
}
