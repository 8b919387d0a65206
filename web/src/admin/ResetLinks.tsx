import { useState } from "preact/hooks";
import { linkTo } from "../app/router";
import { post } from "../net/api";
import type { Answer } from "../net/types";
import { CopyField } from "../ui/Copy";
import { Form } from "../ui/Form";
import { TextField } from "../ui/TextField";
import { t } from "./messages";

const reveal = (element: Element | null): void => element?.scrollIntoView({ block: "nearest" });

export function ResetLinks() {
  const [who, setWho] = useState("");
  const [made, setMade] = useState<Answer<"createResetLink">>();
  async function make(): Promise<void> {
    const player = /^https?:.*\/players\/(\w+)/.exec(who.trim())?.[1];
    setMade(undefined);
    setMade(await post<typeof made>("admin/reset-links", player ? { player } : { login: who }));
    setWho("");
  }
  return (
    <section class="panel stack">
      <h2>{t("reset")}</h2>
      <p class="muted">{t("reset.hint")}</p>
      <Form onSubmit={make}>
        <div class="row bottom">
          <TextField label={t("field.login")} value={who} onInput={setWho} autoComplete="off" />
          <button>{t("reset.make")}</button>
        </div>
      </Form>
      {made && (
        <div ref={reveal}>
          <CopyField
            label={t("reset.link", { login: made.login, name: made.player.name })}
            value={linkTo(made.path)}
          />
        </div>
      )}
    </section>
  );
}
