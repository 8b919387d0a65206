import { useState } from "preact/hooks";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { DownloadButton } from "../../ui/download";
import { rulesOf } from "../grid/strip";
import { t } from "../messages";
import type { Sheet, Topology } from "../types";

/** The formats that a grid of this kind can be saved in. The server refuses .puz for bars too. */
export function formatsFor(grid: { topology?: Topology }): ("ipuz" | "puz")[] {
  return rulesOf(grid).hasSeam ? ["ipuz"] : ["ipuz", "puz"];
}

interface LettersProps {
  sheet: Sheet;
  value: string;
  onChange: (value: string) => void;
}

/** Which letters go into a file or onto paper. */
export function LettersChoice({ sheet, value, onChange }: LettersProps) {
  const names = (["none", "progress", "solution"] as const).slice(0, sheet.shows_solution ? 3 : 2);
  const options = names.map((name) => [name, t(`print.${name}`)] as const);
  return <Choice label={t("print.letters")} {...{ value, options, onChange }} />;
}

export function DownloadDialog({ sheet, onClose }: { sheet: Sheet; onClose: () => void }) {
  const [letters, setLetters] = useState("progress");
  return (
    <Dialog title={t("download")} onClose={onClose}>
      <p>{t("download.hint")}</p>
      <LettersChoice sheet={sheet} value={letters} onChange={setLetters} />
      <div class="row">
        {formatsFor(sheet).map((format) => (
          <DownloadButton
            class="grow"
            path={`crosswords/${sheet.id}/export?format=${format}&letters=${letters}`}
          >
            .{format}
          </DownloadButton>
        ))}
      </div>
    </Dialog>
  );
}
