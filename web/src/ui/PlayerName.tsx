import { catalogue } from "../i18n";
import type { Player } from "../net/types";

const DELETED_NAME = "[deleted]";

const t = catalogue(
  { bot: "BOT", hint: "A program plays for this player." },
  { bot: "机器人", hint: "这位棋手由程序代下。" },
);

/** For where only text fits. */
export function markedName({ name, bot }: Player): string {
  return bot ? `${t("bot")} ${name}` : name;
}

export function BotMark({ player }: { player: Player }) {
  if (!player.bot) return null;
  return (
    <>
      <span class="bot-mark" title={t("hint")}>
        {t("bot")}
      </span>{" "}
    </>
  );
}

/** A link to the player's profile, if they still have one. */
export function PlayerName({ player }: { player: Player }) {
  const href = player.name === DELETED_NAME ? undefined : `players/${player.id}`;
  return (
    <a class="player-name truncate" href={href}>
      <BotMark player={player} />
      <bdi>{player.name}</bdi>
    </a>
  );
}
