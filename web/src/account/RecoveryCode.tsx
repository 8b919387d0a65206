import { useEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../app/router";
import { changeSession, unsavedCode } from "../net/session";
import type { Answer } from "../net/types";
import { copyText } from "../ui/Copy";
import { saveFile } from "../ui/download";
import { Action, Form } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { useStore } from "../ui/store";
import { TextField } from "../ui/TextField";
import { t } from "./messages";
import "./account.css";

/** Shows the code that `login` has just been given, if there is one. */
export function UnsavedCode({ login }: { login: string }) {
  const unsaved = useStore(unsavedCode);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest" }), [unsaved]);
  if (unsaved?.login !== login) return null;
  const code = unsaved.recovery_code;
  const note = t("recovery.file", { login, code, link: linkTo("account#reset") });
  return (
    <section class="panel stack recovery-code" ref={panel}>
      <h2>{t("recovery.save")}</h2>
      <p>{t("recovery.saveHint")}</p>
      <output aria-label={t("recovery")}>{code}</output>
      <div class="row wrap">
        <button onClick={() => copyText(code)}>
          <Icon name="copy" />
          {t("recovery.copy")}
        </button>
        <button onClick={() => saveFile("gridhall-recovery-code.txt", new Blob([note]))}>
          <Icon name="download" />
          {t("recovery.download")}
        </button>
        <Action class="primary" onClick={() => Promise.resolve(unsavedCode.set(null))}>
          {t("recovery.saved")}
        </Action>
      </div>
    </section>
  );
}

export function RecoveryForm({ login, isMissing }: { login: string; isMissing?: boolean }) {
  const [password, setPassword] = useState("");
  async function renew(): Promise<void> {
    const made = await changeSession<Answer<"renewRecoveryCode">>("account/recovery-code", {
      password,
    });
    unsavedCode.set({ ...made, login });
    setPassword("");
  }
  return (
    <details class="panel" open={isMissing}>
      <summary>{t(isMissing ? "recovery.missing" : "recovery.lost")}</summary>
      <Form onSubmit={renew}>
        <p class="muted">{t(isMissing ? "recovery.missingHint" : "recovery.lostHint")}</p>
        <TextField
          label={t("password")}
          type="password"
          value={password}
          onInput={setPassword}
          autoComplete="current-password"
        />
        <button>{t("recovery.make")}</button>
      </Form>
    </details>
  );
}
