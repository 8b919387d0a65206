import { errorText } from "../../i18n";
import { t as common } from "../../i18n/common";
import { IconButton } from "../../ui/Icon";
import { useStore } from "../../ui/store";
import type { Keeper } from "./keeper";
import { countOpen, oneLine } from "./manuscript";
import { t } from "./messages";
import type { DialogName } from "./Toolbar";

export const MAX_NAME = 80;

export function Heading({
  keeper,
  onDialog,
}: {
  keeper: Keeper;
  onDialog: (name: DialogName) => void;
}) {
  const { editor } = keeper;
  const status = useStore(keeper.status);
  const { title, length, width, letters, slots } = editor.manuscript.value;
  const blocks = Math.round(100 - (100 * countOpen(letters).open) / letters.length);
  return (
    <header class="solve-heading row">
      <div class="grow">
        <h1>
          <input
            class="draft-title"
            dir="auto"
            aria-label={t("title")}
            placeholder={t("untitled")}
            maxLength={MAX_NAME}
            value={title}
            onInput={({ currentTarget: { value } }) =>
              editor.change((old) => ({ ...old, title: oneLine(value) }), "title")
            }
          />
        </h1>
        <small>
          {length} × {width} ·{" "}
          <span class="figures">{t("figures", { n: slots.length, blocks })} · </span>
          {typeof status === "string" ? (
            <span class="save-status">{status === "saved" ? common("saved") : t("saving")}</span>
          ) : (
            <span class="save-status failed" role="alert">
              {t("unsaved")} {errorText(status)}
            </span>
          )}
        </small>
      </div>
      <IconButton name="help" label={t("help")} onClick={() => onDialog("help")} />
      <button class="primary" onClick={() => onDialog("publish")}>
        {t("publish")}
      </button>
    </header>
  );
}
