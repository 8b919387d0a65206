import { useState } from "preact/hooks";
import { formatAge } from "../i18n";
import { post } from "../net/api";
import { useResource } from "../net/resource";
import type { Answer, Schemas } from "../net/types";
import { confirmed } from "../ui/confirm";
import { CopyField } from "../ui/Copy";
import { Action, Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { t } from "./messages";

export function Tokens() {
  const { value, reload } = useResource<Answer<"listTokens">>("tokens");
  const [name, setName] = useState("");
  const [readOnly, setReadOnly] = useState(false);
  const [made, setMade] = useState<{ id: string; token: string }>();
  async function create(): Promise<void> {
    setMade(await post<typeof made>("tokens", { name, read_only: readOnly }));
    setName("");
    await reload();
  }
  async function revoke({ id, name }: Schemas["ApiToken"]): Promise<void> {
    if (!(await confirmed({ title: name, text: t("revokeWarning"), action: t("revoke") }))) return;
    await post("tokens/revoke", { id });
    await reload();
  }
  return (
    <section class="panel stack">
      <h2>{t("tokens")}</h2>
      <p class="muted">{t("tokensHint")}</p>
      {value?.items.map((token) => (
        <div class="stack" key={token.id}>
          <div class="row">
            <strong class="truncate">{token.name}</strong>
            {token.read_only && <span class="badge">{t("readOnly")}</span>}
            <small class="grow truncate">{formatAge(token.created_ms)}</small>
            <Action class="small" onClick={() => revoke(token)}>
              {t("revoke")}
            </Action>
          </div>
          {made?.id === token.id && <CopyField label={t("newToken")} value={made.token} />}
        </div>
      ))}
      <Form onSubmit={create}>
        <TextField label={t("tokenName")} value={name} onInput={setName} maxLength={40} />
        <div class="row between">
          <label class="row">
            <input type="checkbox" checked={readOnly} onChange={() => setReadOnly(!readOnly)} />
            {t("readOnly")}
          </label>
          <button>{t("createToken")}</button>
        </div>
      </Form>
    </section>
  );
}
