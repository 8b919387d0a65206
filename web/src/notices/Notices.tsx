/** The header's bell, which is there only while something waits for the player. */
import { useEffect, useState } from "preact/hooks";
import { navigate } from "../app/router";
import { BlockButton } from "../gomoku/people/blocking";
import { clockText, gameText } from "../gomoku/words";
import { formatAge } from "../i18n";
import { ApiError, post } from "../net/api";
import { roundText } from "../tournament/summons";
import { Dialog } from "../ui/Dialog";
import { Action } from "../ui/Form";
import { Icon, IconButton } from "../ui/Icon";
import { markedName } from "../ui/PlayerName";
import { useStore } from "../ui/store";
import { dismiss, dismissAnswered, followFeed, notices, type FeedItem } from "./feed";
import { t } from "./messages";
import "./notices.css";

const BELL = "M6 17V11a6 6 0 1112 0v6l1.5 1.5h-15zM10 21h4";

/** What a notice says, and where it leads. */
function describe(item: FeedItem): { text: string; path: string } {
  const name = item.from ? markedName(item.from) : t("ai");
  const path = `gomoku/${item.room}`;
  switch (item.type) {
    case "challenge":
      return { text: t(item.from?.id === item.opponent ? "challenge" : "seat", { name }), path };
    case "rematch":
      return item.next
        ? { text: t("rematchAgreed", { name }), path: `gomoku/${item.next}` }
        : { text: t("rematch", { name }), path };
    case "round_started":
      return {
        text: roundText(item),
        path: item.match ? `gomoku/${item.match}` : `tournaments/${item.room}`,
      };
    default:
      return { text: t("yourTurn", { name }), path };
  }
}

function Answers({ item, onLeave }: { item: FeedItem; onLeave: () => void }) {
  async function answer(command: string): Promise<void> {
    try {
      await post(`matches/${item.room}/${command}`);
    } catch (error) {
      if (error instanceof ApiError && ["match_over", "not_found"].includes(error.code))
        dismiss([item]);
      throw error;
    }
    dismiss([item]);
  }
  async function accept(): Promise<void> {
    await answer("join");
    onLeave();
    navigate(`gomoku/${item.room}`);
  }
  return (
    <div class="row wrap">
      <Action class="primary" onClick={accept}>
        {t("accept")}
      </Action>
      <Action onClick={() => answer("decline_challenge")}>{t("decline")}</Action>
      {item.from && (
        <BlockButton player={item.from} onBlocked={() => answer("decline_challenge")} />
      )}
    </div>
  );
}

function Row({ item, onLeave }: { item: FeedItem; onLeave: () => void }) {
  const { text, path } = describe(item);
  const details =
    item.type === "challenge"
      ? [gameText(item.terms), clockText(item.terms.clock), t(`as.${item.color}`)]
      : [];
  function follow(): void {
    if (item.type !== "challenge") dismiss([item]);
    onLeave();
  }
  return (
    <li class="stack">
      <div class="row">
        <a class="grow" href={path} onClick={follow}>
          <strong>{text}</strong>
          <small>{[...details, formatAge(item.at_ms)].join(" · ")}</small>
        </a>
        {item.type !== "challenge" && (
          <IconButton name="close" label={t("dismiss")} onClick={() => dismiss([item])} />
        )}
      </div>
      {item.type === "challenge" && <Answers item={item} onLeave={onLeave} />}
    </li>
  );
}

/** Give it the player's id as its key. */
export function Notices() {
  const items = useStore(notices);
  // A list that grew while it was open would move its buttons from under a finger.
  const [opened, setOpened] = useState<FeedItem[]>();
  useEffect(followFeed, []);
  function open(): void {
    dismissAnswered();
    setOpened([...items].reverse());
  }
  const close = (): void => setOpened(undefined);
  const shown = opened?.filter((item) => items.includes(item));
  const label = t("count", { n: items.length });
  return (
    <>
      <span class="unseen" aria-live="polite">
        {items.length > 0 && label}
      </span>
      {items.length > 0 && (
        <button class="quiet square bell" title={label} aria-label={label} onClick={open}>
          <Icon path={BELL} />
          <span aria-hidden="true">{items.length > 9 ? "9+" : items.length}</span>
        </button>
      )}
      {shown && (
        <Dialog title={t("title")} onClose={close}>
          {!shown.length && <p class="muted">{t("none")}</p>}
          <ul class="notices stack">
            {shown.map((item) => (
              <Row key={item.id} item={item} onLeave={close} />
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
