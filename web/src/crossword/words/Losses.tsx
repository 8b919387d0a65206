import { formatCount } from "../../i18n";
import { t } from "./messages";
import type { Reading } from "./reading";

const FEW_ROWS = 3;

/** All that a reading left out: whole rows, and parts of the others. */
export function Losses({ reading }: { reading: Reading }) {
  const { skipped, skipped_count: n, left_out } = reading;
  return (
    <>
      {n > 0 && (
        <details class="skipped" open={n <= FEW_ROWS}>
          <summary>{t("skipped", { n, count: formatCount(n) })}</summary>
          <ul tabIndex={0}>
            {skipped.map(({ line, text, code }) => (
              <li>
                {t("line", { line })} <q>{text}</q> {t(`skip.${code}`)}
              </li>
            ))}
            {n > skipped.length && (
              <li>{t("moreSkipped", { count: formatCount(n - skipped.length) })}</li>
            )}
          </ul>
        </details>
      )}
      {left_out.map(({ code, rows, text }) => (
        <small class="left-out">
          {t("leftOut", { n: rows, count: formatCount(rows), what: t(`omitted.${code}`) })}{" "}
          <q>{text}</q>
        </small>
      ))}
    </>
  );
}
