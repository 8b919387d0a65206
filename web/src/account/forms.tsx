import { useState } from "preact/hooks";
import { navigate, place } from "../app/router";
import { changeSession, redeemCode, saveAccount, signIn, standing } from "../net/session";
import { confirmed } from "../ui/confirm";
import { Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { toast } from "../ui/toast";
import { t } from "./messages";

export function ForgotLink() {
  return (
    <a class="button quiet" href="account#reset">
      {t("forgot")}
    </a>
  );
}

export function SignInForm() {
  const [login, setLogin] = useState("");
  const [password, setPassword] = useState("");
  return (
    <Form onSubmit={() => signIn(login, password)}>
      <TextField label={t("login")} value={login} onInput={setLogin} autoComplete="username" />
      <TextField
        label={t("password")}
        type="password"
        value={password}
        onInput={setPassword}
        autoComplete="current-password"
      />
      <button>{t("signIn")}</button>
      <ForgotLink />
    </Form>
  );
}

/** Makes an account, or with `login` changes its password. */
export function PasswordForm(props: { login: string | null }) {
  const [login, setLogin] = useState(props.login ?? "");
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  async function save(): Promise<void> {
    await saveAccount(login, password, current);
    if (props.login) toast(t("changed"));
    setCurrent("");
    setPassword("");
  }
  return (
    <Form onSubmit={save}>
      {props.login ? (
        <TextField
          label={t("currentPassword")}
          type="password"
          value={current}
          onInput={setCurrent}
          autoComplete="current-password"
        />
      ) : (
        <TextField
          label={t("login")}
          value={login}
          onInput={setLogin}
          maxLength={40}
          autoComplete="username"
        />
      )}
      <TextField
        label={t("newPassword")}
        type="password"
        value={password}
        onInput={setPassword}
        minLength={8}
        autoComplete="new-password"
      />
      <button class="primary">{t(props.login ? "change" : "create")}</button>
      {props.login && <ForgotLink />}
    </Form>
  );
}

export function CodeForm() {
  const [code, setCode] = useState(place.value.hash.get("code") ?? "");
  async function redeem(): Promise<void> {
    await redeemCode(code);
    toast(t("codeUsed"));
    navigate(standing.value?.admin ? "admin" : "./", { replace: true });
  }
  return (
    <Form onSubmit={redeem}>
      <div class="row bottom">
        <TextField label={t("code")} value={code} onInput={setCode} autoComplete="off" />
        <button class={code ? "primary" : undefined}>{t("useCode")}</button>
      </div>
    </Form>
  );
}

export function DeletionForm({ hasAccount }: { hasAccount: boolean }) {
  const [password, setPassword] = useState("");
  const title = t(hasAccount ? "delete" : "deleteGuest");
  async function remove(): Promise<void> {
    if (!(await confirmed({ title, text: t("deleteWarning"), action: t("deleteForGood") }))) return;
    await changeSession("account/delete", { password });
    toast(t("deleted"));
    navigate("./");
  }
  return (
    <details class="panel">
      <summary>{title}</summary>
      <Form onSubmit={remove}>
        <p class="muted">{t("deleteWarning")}</p>
        {hasAccount && (
          <TextField
            label={t("password")}
            type="password"
            value={password}
            onInput={setPassword}
            autoComplete="current-password"
          />
        )}
        <button class="danger">{title}</button>
      </Form>
    </details>
  );
}
