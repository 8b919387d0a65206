/** The panel with a match's terms, its links and the viewer's own settings. */
import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { t as common } from "../../i18n/common";
import { Choice } from "../../ui/Choice";
import { confirmed } from "../../ui/confirm";
import { Dialog } from "../../ui/Dialog";
import { DownloadButton } from "../../ui/download";
import { Action } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { ShareDialog } from "../../ui/Share";
import { preference, useStore } from "../../ui/store";
import { confirmation } from "../board/aim";
import { t as word } from "../messages";
import { t } from "./messages";
import type { Seat } from "./seat";
import { soundIsOn } from "./sounds";
import { TermsList } from "./TermsList";

export const showsNumbers = preference("gomoku.numbers", false);

const NUMBERS_ICON = "M10 4L8 20M16 4l-2 16M5 9h15M4 15h15";
const EXPORTS = { sgf: "SGF", psq: ".psq", text: "h8 h9 …" };

function Settings({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("boardSettings")} onClose={onClose}>
      <Choice
        label={t("confirmStones")}
        value={useStore(confirmation)}
        options={(["touch", "always", "never"] as const).map((when) => [
          when,
          t(`confirm.${when}`),
        ])}
        onChange={(when) => confirmation.set(when)}
      />
      <p class="muted">{t("keysHelp")}</p>
    </Dialog>
  );
}

function Downloads({ id }: { id: string }) {
  return (
    <div class="row wrap">
      {Object.entries(EXPORTS).map(([format, name]) => (
        <DownloadButton class="small" path={`matches/${id}/export?format=${format}`}>
          {name}
        </DownloadButton>
      ))}
    </div>
  );
}

/** A match between two people is both of theirs, so each can only take it out of their own lists. */
function Removal({ room }: { room: Seat["room"] }) {
  async function remove(): Promise<void> {
    if (
      !(await confirmed({
        title: t("unlist"),
        text: t("unlist.warning"),
        action: t("unlist.confirm"),
      }))
    )
      return;
    await room.command("delete");
    navigate("gomoku");
  }
  return (
    <Action class="quiet" onClick={remove}>
      <Icon name="trash" />
      {t("unlist")}
    </Action>
  );
}

export function Details({ seat, watchers }: { seat: Seat; watchers: number }) {
  const { room, match, color } = seat;
  const isJoint = Boolean(match.opponent === "human" && match.players.black && match.players.white);
  const [dialog, setDialog] = useState<"share" | "settings">();
  const close = (): void => setDialog(undefined);
  const [isLoud, isNumbered] = [useStore(soundIsOn), useStore(showsNumbers)];
  return (
    <section class="match-details panel">
      <TermsList match={match} />
      <div class="row between">
        <a href="gomoku/rules" target={match.status === "playing" ? "_blank" : undefined}>
          {word("rules")}
        </a>
        {match.tournament && <a href={`tournaments/${match.tournament}`}>{word("tournament")}</a>}
        <small>{common("here", { n: Math.max(watchers, 1) })}</small>
      </div>
      <div class="move-steps">
        <IconButton
          path={NUMBERS_ICON}
          label={t("numbers")}
          pressed={isNumbered}
          onClick={() => showsNumbers.set(!isNumbered)}
        />
        <IconButton
          name={isLoud ? "sound" : "mute"}
          label={t(isLoud ? "soundOff" : "soundOn")}
          onClick={() => soundIsOn.set(!isLoud)}
        />
        <IconButton
          name="settings"
          label={t("boardSettings")}
          onClick={() => setDialog("settings")}
        />
        <IconButton name="share" label={common("share")} onClick={() => setDialog("share")} />
      </div>
      {dialog === "settings" && <Settings onClose={close} />}
      {dialog === "share" && (
        <ShareDialog
          room={room}
          view={match}
          isJoint={isJoint}
          path={`gomoku/${match.id}`}
          onClose={close}
        >
          <Downloads id={match.id} />
          {isJoint && color && match.status === "over" && <Removal room={room} />}
        </ShareDialog>
      )}
    </section>
  );
}
