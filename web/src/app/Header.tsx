import { useState } from "preact/hooks";
import { t } from "../i18n/common";
import { me } from "../net/session";
import { Notices } from "../notices/Notices";
import { IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { areas } from "./areas";
import { place } from "./router";
import { Settings } from "./Settings";

export function Header() {
  const [showsSettings, setShowsSettings] = useState(false);
  const current = useStore(place).path[0];
  const player = useStore(me);
  return (
    <header class="site-header">
      <a class="brand" href="./" aria-label={`gridhall: ${t("home")}`}>
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>gridhall</span>
      </a>
      <nav aria-label={t("games")}>
        {areas.map(({ section }) => (
          <a href={section} aria-current={section === current ? "page" : undefined}>
            <span class="truncate">{t(section)}</span>
          </a>
        ))}
      </nav>
      <span class="own-name truncate">{player?.name}</span>
      {player && <Notices key={player.id} />}
      <IconButton name="settings" label={t("settings")} onClick={() => setShowsSettings(true)} />
      {showsSettings && <Settings onClose={() => setShowsSettings(false)} />}
    </header>
  );
}
