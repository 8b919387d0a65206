import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../../../app/router";
import { errorText } from "../../../i18n";
import { Choice } from "../../../ui/Choice";
import { CopyField, copyText } from "../../../ui/Copy";
import { Dialog } from "../../../ui/Dialog";
import { saveFile } from "../../../ui/download";
import { Icon } from "../../../ui/Icon";
import { t } from "./messages";
import { exportRecord } from "./records";
import { positionOf, recordOf, setupOf, type Study } from "./study";

const EXTENSIONS = { text: "txt", sgf: "sgf", psq: "psq" };
/** A library would take seconds to lay out. */
const PREVIEW_LENGTH = 20000;
type Format = keyof typeof EXTENSIONS;

function linkOf(study: Study): string {
  const { rule, size, moves } = positionOf(study);
  const fouls = study.facts.fouls === "claim" ? "&fouls=claim" : "";
  const setup = setupOf(study) ? `&setup=${setupOf(study)}` : "";
  return linkTo(
    `gomoku/analysis?rule=${rule}&size=${size}${fouls}${setup}&moves=${moves.join("")}`,
  );
}

export function Export({ study, onClose }: { study: Study; onClose: () => void }) {
  const [format, setFormat] = useState<Format>("sgf");
  const [file, setFile] = useState<{ format?: Format; text?: string; error?: unknown }>({});
  useEffect(() => {
    const stop = new AbortController();
    const record = format === "sgf" ? recordOf(study) : { ...study.facts, moves: study.line };
    exportRecord({ ...record, format }, stop.signal).then(
      (text) => setFile({ format, text }),
      (error: unknown) => stop.signal.aborted || setFile({ format, error }),
    );
    return () => stop.abort();
  }, [format]);
  const { text, error } = file.format === format ? file : ({} as typeof file);
  return (
    <Dialog title={t("export")} onClose={onClose}>
      <Choice
        label={t("format")}
        value={format}
        options={[
          ["sgf", "SGF"],
          ["text", t("moveText")],
          ["psq", ".psq"],
        ]}
        onChange={setFormat}
        hint={t(
          format === "sgf" ? "keepsVariations" : setupOf(study) ? "losesSetup" : "keepsOneLine",
        )}
      />
      {error ? (
        <p class="problem" role="alert">
          {errorText(error)}
        </p>
      ) : (
        <textarea
          class="record-text"
          rows={6}
          readOnly
          aria-label={t("record")}
          value={
            text && text.length > PREVIEW_LENGTH
              ? `${text.slice(0, PREVIEW_LENGTH)}…`
              : (text ?? "")
          }
        />
      )}
      <div class="row">
        <button class="grow" disabled={!text} onClick={() => copyText(text ?? "")}>
          <Icon name="copy" />
          {t("copyText")}
        </button>
        <button
          class="primary grow"
          disabled={!text}
          onClick={() => saveFile(`gomoku.${EXTENSIONS[format]}`, new Blob([text ?? ""]))}
        >
          <Icon name="download" />
          {t("download")}
        </button>
      </div>
      <CopyField label={t("link")} value={linkOf(study)} />
    </Dialog>
  );
}
