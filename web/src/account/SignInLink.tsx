/** Where a service's link leads. Opening it uses nothing up: only the button does. */
import { useEffect, useState } from "preact/hooks";
import { navigate, useTitle } from "../app/router";
import { post } from "../net/api";
import { changeSession, type Standing } from "../net/session";
import type { Schemas } from "../net/types";
import { confirmed } from "../ui/confirm";
import { Action } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { t } from "./serviceMessages";

const PAGE_PATH = /^[\w-]+(\/[\w-]+)*$/;

export function SignInLink({ hash, standing }: { hash: URLSearchParams; standing: Standing }) {
  const link = hash.get("link");
  const [found, setFound] = useState<Schemas["SignInLink"]>();
  const [error, setError] = useState<unknown>();
  useTitle(t("linkTitle"));
  useEffect(() => {
    post<typeof found>("sessions/link/inspect", { link }).then(setFound, setError);
  }, [link]);
  if (!found) return <Loading error={error} />;

  const { player, manager, replaces } = found;
  const names = { name: player.name, manager: manager.name, present: standing.player?.name ?? "" };
  async function signIn(): Promise<void> {
    const action = t("continueAs", names);
    const warning = replaces && t(`replaces.${replaces}`, names);
    if (warning && !(await confirmed({ title: t("linkTitle"), text: warning, action }))) return;
    const to = hash.get("to") ?? "";
    await changeSession("sessions/link", { link, replaces });
    navigate(PAGE_PATH.test(to) ? to : "./", { replace: true });
  }
  return (
    <div class="page narrow">
      <section class="panel stack">
        <h1>{t("linkTitle")}</h1>
        <p>{t("linkText", names)}</p>
        <div class="row wrap">
          <Action class="primary" onClick={signIn}>
            {t("continueAs", names)}
          </Action>
          {replaces && (
            <a class="button" href="account">
              {t("stayAs", names)}
            </a>
          )}
        </div>
      </section>
    </div>
  );
}
