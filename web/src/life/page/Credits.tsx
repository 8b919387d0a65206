/** What the file that a world was made from said, and what of it was left out. */
import { leftOutText, t } from "../fileMessages";
import type { Notes } from "../types";

export function Credits({ credits, left_out }: Notes) {
  return (
    <>
      {left_out.length > 0 && (
        <div class="life-left-out" role="note">
          <strong>{t("leftOut")}</strong>
          {left_out.map((each) => (
            <p>{leftOutText(each)}</p>
          ))}
        </div>
      )}
      {credits && (
        <section class="life-credits">
          <h3>{credits.name ? <bdi>{credits.name}</bdi> : t("fromTheFile")}</h3>
          {credits.author && <p>{t("author", { name: credits.author })}</p>}
          {credits.comments && (
            <pre tabIndex={0} role="group" aria-label={t("comments")}>
              {credits.comments}
            </pre>
          )}
        </section>
      )}
    </>
  );
}
