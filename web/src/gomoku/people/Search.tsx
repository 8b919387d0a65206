/** Finds accounts by name, to visit or to challenge. */
import { useEffect, useState } from "preact/hooks";
import { errorText } from "../../i18n";
import { get } from "../../net/api";
import { me } from "../../net/session";
import type { Answer, Player } from "../../net/types";
import { Dialog } from "../../ui/Dialog";
import { PlayerName } from "../../ui/PlayerName";
import { TextField } from "../../ui/TextField";
import { NewMatch } from "../lobby/NewMatch";
import { t } from "./messages";
import "./people.css";

const TYPING_PAUSE_MS = 200;

export function Search({ onChallenge }: { onChallenge: (player: Player) => void }) {
  const [name, setName] = useState("");
  const [found, setFound] = useState<{ items?: Player[]; error?: unknown }>({});
  useEffect(() => {
    if (!name.trim()) return setFound({});
    const typing = new AbortController();
    const ask = (): void =>
      void get<Answer<"findPlayers">>(
        `players?name=${encodeURIComponent(name.trim())}`,
        typing.signal,
      ).then(setFound, (error: unknown) => typing.signal.aborted || setFound({ error }));
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      typing.abort();
    };
  }, [name]);
  const note = found.error ? errorText(found.error) : t(found.items ? "noneFound" : "findHint");
  return (
    <div class="stack">
      <TextField label={t("find")} value={name} onInput={setName} maxLength={40} optional />
      <ul class="people-rows">
        {found.items?.map((player) => (
          <li key={player.id} class="row between">
            <PlayerName player={player} />
            {player.id !== me.value?.id && (
              <button class="small" onClick={() => onChallenge(player)}>
                {t("challenge")}
              </button>
            )}
          </li>
        ))}
      </ul>
      <small role="status">{!found.items?.length && note}</small>
    </div>
  );
}

export function ChallengeByName({ onClose }: { onClose: () => void }) {
  const [rival, setRival] = useState<Player>();
  if (rival) return <NewMatch opponent="human" rival={rival} onClose={onClose} />;
  return (
    <Dialog title={t("challengeByName")} onClose={onClose}>
      <Search onChallenge={setRival} />
    </Dialog>
  );
}
