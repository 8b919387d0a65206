import { copyText } from "../../ui/Copy";
import { Icon } from "../../ui/Icon";
import { t } from "./messages";
import { archivePath, recordOf, shareText, useArchive } from "./record";
import "./daily.css";

/** Shows exactly what would be shared. A phone offers its apps, and anything else copies. */
export function Sharing({ text }: { text: string }) {
  function share(): void {
    if (!("share" in navigator) || !matchMedia("(pointer: coarse)").matches) return copyText(text);
    navigator.share({ text }).catch((error: Error) => {
      if (error.name !== "AbortError") copyText(text);
    });
  }
  return (
    <>
      <p class="daily-result">{text}</p>
      <button class="primary" onClick={share}>
        <Icon name="share" />
        {t("share")}
      </button>
    </>
  );
}

/** For the end of a daily puzzle. Someone who only watched gets just the way to the calendar. */
export function DailyResult({ date, language }: { date: string; language: string }) {
  const archive = useArchive(language).value;
  const record = archive && recordOf(archive, date);
  return (
    <div class="stack">
      {archive && record?.solve && <Sharing text={shareText(archive, record, language)} />}
      <a class="button" href={archivePath(date, language)}>
        {t("toArchive")}
      </a>
    </div>
  );
}
