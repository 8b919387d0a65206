import { useTitle } from "../app/router";
import { changeSession, type Standing } from "../net/session";
import { Action } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { CodeForm, DeletionForm, PasswordForm, SignInForm } from "./forms";
import { ManagedPlayers } from "./ManagedPlayers";
import { t } from "./messages";
import { RecoveryForm, UnsavedCode } from "./RecoveryCode";
import { t as service } from "./serviceMessages";
import { Tokens } from "./Tokens";
import { Webhooks } from "./Webhooks";

function SignOut() {
  return <Action onClick={() => changeSession("sessions/end")}>{t("signOut")}</Action>;
}

export function Banned() {
  return (
    <Notice text={t("error.banned")}>
      <SignOut />
    </Notice>
  );
}

/** What a private server shows to someone it has not admitted. */
export function Doorway() {
  return (
    <div class="page narrow">
      <div class="welcome">
        <h1>{t("private")}</h1>
        <p class="muted">{t("privateHint")}</p>
      </div>
      <section class="panel">
        <CodeForm />
      </section>
      <section class="panel">
        <SignInForm />
      </section>
    </div>
  );
}

export function AccountPage({ standing }: { standing: Standing }) {
  const { login, expiry_days, player, managed } = standing;
  useTitle(t("title"));
  if (managed) {
    return (
      <Notice text={service("isManaged", { name: player?.name ?? "" })}>
        <SignOut />
      </Notice>
    );
  }
  return (
    <div class="page narrow" key={`${player?.id} ${login}`}>
      <div class="welcome">
        <div class="row between">
          <h1>{t("title")}</h1>
          {login && <SignOut />}
        </div>
        <p class="muted">
          {login ? t("signedIn", { login }) : t("guest")}{" "}
          {!login && expiry_days > 0 && t("expiry", { n: expiry_days })}
        </p>
      </div>
      {login && <UnsavedCode login={login} />}
      {login && !standing.has_recovery_code && <RecoveryForm login={login} isMissing />}
      <div class="columns">
        <section class="panel stack">
          <h2>{t(login ? "change" : "create")}</h2>
          <PasswordForm login={login} />
        </section>
        {!login && (
          <section class="panel stack">
            <h2>{t("signIn")}</h2>
            <SignInForm />
            <small>{t("signInHint")}</small>
          </section>
        )}
      </div>
      {login && standing.has_recovery_code && <RecoveryForm login={login} />}
      <Tokens />
      {login && <Webhooks />}
      {login && <ManagedPlayers />}
      <section class="panel">
        <CodeForm />
      </section>
      <DeletionForm hasAccount={login !== null} />
    </div>
  );
}
