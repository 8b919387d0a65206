import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../i18n/common";
import { me } from "../net/session";
import type { ChatLine } from "../net/types";
import { Icon, IconButton } from "./Icon";
import { BotMark } from "./PlayerName";
import { preference, useStore } from "./store";
import { toastError } from "./toast";

const END_SLACK_PX = 12;

const chatIsMuted = preference("chat.muted", false);
const mutedPlayers = preference<string[]>("chat.mutedPlayers", []);

interface ChatProps {
  room: { command(name: string, args: object): Promise<unknown> };
  lines: ChatLine[];
}

function Line({ line: { player, text, has_account } }: { line: ChatLine }) {
  return (
    <p>
      {has_account && (
        <span
          class="chat-account"
          role="img"
          aria-label={t("chat.account")}
          title={t("chat.account")}
        >
          <Icon name="check" />
        </span>
      )}
      <BotMark player={player} />
      <bdi class="chat-name">{player.name}</bdi> <bdi>{text}</bdi>
      {player.id !== me.value?.id && (
        <IconButton
          name="mute"
          label={t("chat.mutePlayer", { name: player.name })}
          onClick={() => mutedPlayers.set([...mutedPlayers.value, player.id])}
        />
      )}
    </p>
  );
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight < END_SLACK_PX;
}

/** Keeps a log at its end, unless its reader has scrolled away from there. */
function useEnd(lastSeq: number | undefined) {
  const log = useRef<HTMLDivElement>(null);
  const [hasUnread, setHasUnread] = useState(false);
  // Measured before the new lines are drawn, since a scroll event may come only after them.
  const wasAtEnd = useMemo(() => !log.current || isAtEnd(log.current), [lastSeq]);
  const goToEnd = (): void => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => (wasAtEnd ? goToEnd() : setHasUnread(true)), [lastSeq]);
  function noteScroll(): void {
    if (log.current && isAtEnd(log.current)) setHasUnread(false);
  }
  return { log, hasUnread, goToEnd, noteScroll };
}

function Conversation({ room, lines }: ChatProps) {
  const [text, setText] = useState("");
  const muted = useStore(mutedPlayers);
  const heard = lines.filter((line) => !muted.includes(line.player.id));
  const { log, hasUnread, goToEnd, noteScroll } = useEnd(heard.at(-1)?.seq);
  /** Waits for nothing, so that the next line can follow at once. A refused line comes back. */
  function say(event: SubmitEvent): void {
    event.preventDefault();
    const said = text.trim();
    setText("");
    if (!said) return;
    goToEnd();
    room.command("chat", { text: said }).catch((error: unknown) => {
      setText((typed) => `${said} ${typed}`.trim());
      toastError(error);
    });
  }
  return (
    <>
      <div
        class="chat-lines"
        role="log"
        aria-label={t("chat")}
        tabIndex={0}
        ref={log}
        onScroll={noteScroll}
      >
        {heard.map((line) => (
          <Line key={line.seq} line={line} />
        ))}
        {!heard.length && <p class="muted">{t("chat.empty")}</p>}
      </div>
      {hasUnread && (
        <button class="small" onClick={goToEnd}>
          {t("chat.unread")}
        </button>
      )}
      {heard.length < lines.length && (
        <button class="quiet small" onClick={() => mutedPlayers.set([])}>
          {t("chat.unmuteAll", { n: muted.length })}
        </button>
      )}
      <form class="row" onSubmit={say}>
        <input
          class="grow"
          value={text}
          maxLength={400}
          aria-label={t("chat.placeholder")}
          placeholder={t("chat.placeholder")}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.stopPropagation()}
        />
        <button class="square" aria-label={t("chat.send")}>
          <Icon name="send" />
        </button>
      </form>
    </>
  );
}

/** The chat of any kind of room. */
export function Chat(props: ChatProps) {
  const isMuted = useStore(chatIsMuted);
  return (
    <section class="panel chat" aria-label={t("chat")}>
      <div class="row">
        <h3 class="grow">{t("chat")}</h3>
        <IconButton
          name={isMuted ? "chat" : "mute"}
          label={t(isMuted ? "chat.unmute" : "chat.mute")}
          onClick={() => chatIsMuted.set(!isMuted)}
        />
      </div>
      {isMuted ? <p class="muted">{t("chat.muted")}</p> : <Conversation {...props} />}
    </section>
  );
}
