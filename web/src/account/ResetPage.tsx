/** Sets a forgotten password. Opening an admin's link uses nothing up: only the button does. */
import { useEffect, useState } from "preact/hooks";
import { navigate, useTitle } from "../app/router";
import { errorText } from "../i18n";
import { post } from "../net/api";
import { resetPassword, signIn, standing, startSession } from "../net/session";
import type { Answer } from "../net/types";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { TextField } from "../ui/TextField";
import { toast, toastError } from "../ui/toast";
import { t } from "./messages";

function NewPasswordForm({ code, login }: { code: string; login: string }) {
  const [password, setPassword] = useState("");
  const present = standing.value?.login;
  async function reset(): Promise<void> {
    await resetPassword(code, password);
    toast(t("changed"));
    // The code is spent, so the way on from a failure is the sign-in form.
    await (present === login ? startSession() : signIn(login, password)).catch(toastError);
    navigate("account", { replace: true });
  }
  return (
    <Form onSubmit={reset}>
      <label class="field">
        {t("login")}
        <input readOnly value={login} autoComplete="username" />
      </label>
      <TextField
        label={t("newPassword")}
        type="password"
        value={password}
        onInput={setPassword}
        minLength={8}
        autoComplete="new-password"
      />
      <p class="muted">{t("reset.effect")}</p>
      {present && present !== login && <p class="muted">{t("reset.signsOut", { present })}</p>}
      {!present && standing.value?.player && <p class="muted">{t("signInHint")}</p>}
      <button class="primary">{t("reset.submit")}</button>
    </Form>
  );
}

/** `linked` is the code in an admin's link, or empty. */
export function ResetPage({ linked }: { linked: string }) {
  const [code, setCode] = useState(linked);
  const [login, setLogin] = useState<string>();
  const [linkError, setLinkError] = useState<unknown>();
  useTitle(t("reset"));
  async function inspect(): Promise<void> {
    setLinkError(null);
    setLogin((await post<Answer<"inspectReset">>("account/reset/inspect", { code })).login);
  }
  useEffect(() => {
    if (!linked) return;
    post<Answer<"inspectReset">>("account/reset/inspect", { code }).then(
      (found) => setLogin(found.login),
      (error: unknown) => {
        setLinkError(error);
        setCode("");
      },
    );
  }, []);
  if (linked && !login && linkError === undefined) return <Loading />;
  return (
    <div class="page narrow">
      <section class="panel stack">
        <h1>{t("reset")}</h1>
        {login ? (
          <NewPasswordForm code={code} login={login} />
        ) : (
          <Form onSubmit={inspect}>
            {Boolean(linkError) && <p class="problem">{errorText(linkError)}</p>}
            <p class="muted">{t("reset.hint")}</p>
            <TextField
              label={t("recovery")}
              value={code}
              onInput={setCode}
              maxLength={100}
              autoComplete="off"
            />
            <button class="primary">{t("reset.next")}</button>
          </Form>
        )}
      </section>
    </div>
  );
}
