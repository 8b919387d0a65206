import { t } from "../messages";
import type { Sheet } from "../types";

/** What a puzzle's file says about it. */
export function Preface({ sheet: { intro, notes, copyright } }: { sheet: Sheet }) {
  if (!intro && !notes && !copyright) return null;
  return (
    <div class="preface">
      {intro && <p dir="auto">{intro}</p>}
      {notes && (
        <details>
          <summary>{t("notes")}</summary>
          <p dir="auto">{notes}</p>
        </details>
      )}
      {copyright && <small dir="auto">{copyright}</small>}
    </div>
  );
}
