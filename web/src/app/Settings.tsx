import { useState } from "preact/hooks";
import { language } from "../i18n";
import { t } from "../i18n/common";
import { changeSession, me, standing } from "../net/session";
import type { Player } from "../net/types";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { useStore } from "../ui/store";
import { toast } from "../ui/toast";
import { theme } from "./theme";

function NameForm({ player }: { player: Player }) {
  const [name, setName] = useState(player.name);
  async function rename(): Promise<void> {
    await changeSession("me", { name: name.trim() });
    toast(t("saved"));
  }
  return (
    <Form onSubmit={rename}>
      <div class="row bottom">
        <label class="field grow">
          {t("name")}
          <input
            value={name}
            required
            maxLength={40}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button disabled={name === player.name}>{t("save")}</button>
      </div>
    </Form>
  );
}

export function Settings({ onClose }: { onClose: () => void }) {
  const player = useStore(me);
  const { login, admin } = useStore(standing) ?? {};
  return (
    <Dialog title={t("settings")} onClose={onClose}>
      {player && <NameForm player={player} />}
      <Choice
        label={t("language")}
        value={useStore(language)}
        options={[
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(value) => language.set(value)}
      />
      <Choice
        label={t("theme")}
        value={useStore(theme)}
        options={(["auto", "light", "dark"] as const).map((name) => [name, t(`theme.${name}`)])}
        onChange={(value) => theme.set(value)}
      />
      <div class="row">
        <a class="button grow" href="account" onClick={onClose}>
          {t(login ? "account" : "signIn")}
        </a>
        {admin && (
          <a class="button grow" href="admin" onClick={onClose}>
            {t("admin")}
          </a>
        )}
      </div>
    </Dialog>
  );
}
