import { errorText } from "../../i18n";
import { post } from "../../net/api";
import { useResource } from "../../net/resource";
import { standing } from "../../net/session";
import type { Answer } from "../../net/types";
import { Action } from "../../ui/Form";
import { PlayerName } from "../../ui/PlayerName";
import { formatDuration } from "../wording";
import { t } from "./messages";

const REFRESH_MS = 30000;

interface FastestProps {
  date: string;
  language: string;
  isListed: boolean;
  onChange: () => Promise<void>;
}

export function Fastest({ date, language, isListed, onChange }: FastestProps) {
  const { value, error, reload } = useResource<Answer<"listFastestDailies">>(
    `dailies/fastest?date=${date}&language=${language}`,
    REFRESH_MS,
  );
  const { player: me, login, managed } = standing.value ?? {};
  async function toggle(): Promise<void> {
    await post("dailies/listing", { listed: !isListed });
    await Promise.all([reload(), onChange()]);
  }
  return (
    <section class="panel stack">
      <h2>{t("fastest")}</h2>
      <small>{t("fastest.hint")}</small>
      {error !== undefined && <p class="problem">{errorText(error)}</p>}
      {value?.items.length === 0 && <p class="muted">{t("fastest.none")}</p>}
      <ol class="daily-fastest">
        {value?.items.map(({ player, took_ms }, place) => (
          <li key={player.id} class="row" aria-current={player.id === me?.id}>
            <small class="digits">{place + 1}</small>
            <span class="grow truncate">
              <PlayerName player={player} />
            </span>
            <span class="digits">{formatDuration(took_ms)}</span>
          </li>
        ))}
      </ol>
      {login || managed || isListed ? (
        <>
          <Action onClick={toggle}>{t(isListed ? "unlist" : "list")}</Action>
          <small>{t(isListed ? "listed" : "list.hint")}</small>
        </>
      ) : (
        <a class="button" href="account">
          {t("list.needsAccount")}
        </a>
      )}
    </section>
  );
}
