import { useState } from "preact/hooks";
import { linkTo } from "../app/router";
import { language } from "../i18n";
import { post } from "../net/api";
import { useResource } from "../net/resource";
import type { Answer } from "../net/types";
import { confirmed } from "../ui/confirm";
import { CopyField } from "../ui/Copy";
import { Action, Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { t } from "./messages";

export function Invitations({ isPrivate }: { isPrivate: boolean }) {
  const { value, reload } = useResource<Answer<"listInvitations">>("admin/invitations");
  const [name, setName] = useState("");
  const [uses, setUses] = useState("1");
  const [made, setMade] = useState<{ id: string; code: string }>();
  async function invite(): Promise<void> {
    setMade(await post<typeof made>("admin/invitations", { name, uses }));
    await reload();
  }
  async function revoke(id: string, name: string): Promise<void> {
    const title = name || t("invitations");
    if (!(await confirmed({ title, text: t("revokeWarning"), action: t("revoke") }))) return;
    await post("admin/invitations/revoke", { id });
    await reload();
  }
  return (
    <section class="panel stack">
      <h2>{t("invitations")}</h2>
      {!isPrivate && <p class="muted">{t("notPrivate")}</p>}
      {value?.items.map(({ id, name, uses_left, expires_ms }) => (
        <div class="stack" key={id}>
          <div class="row">
            <span class="grow">
              {name}{" "}
              <small>
                {t("remaining", {
                  n: uses_left,
                  date: new Date(expires_ms).toLocaleDateString(language.value),
                })}
              </small>
            </span>
            <Action class="small" onClick={() => revoke(id, name)}>
              {t("revoke")}
            </Action>
          </div>
          {made?.id === id && (
            <CopyField label={t("link")} value={linkTo(`account#code=${made.code}`)} />
          )}
        </div>
      ))}
      <Form onSubmit={invite}>
        <div class="row bottom">
          <TextField label={t("for")} value={name} onInput={setName} maxLength={40} optional />
          <div class="admin-uses">
            <TextField label={t("uses")} type="number" value={uses} onInput={setUses} />
          </div>
          <button>{t("invite")}</button>
        </div>
      </Form>
    </section>
  );
}
