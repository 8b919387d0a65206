import type { Rule } from "../../board/points";
import { t } from "./messages";
import type { Line } from "./tree";

/** Links to a new match that starts from a position. */
export function PlayFromHere({ rule, size, moves }: { rule: Rule; size: number; moves: Line }) {
  if (!moves.length) return null;
  const link = `gomoku?position=${moves.join(",")}&rule=${rule}&size=${size}&opponent=`;
  return (
    <div class="row wrap play-from-here">
      <small class="grow">{t("playFromHere")}</small>
      <a class="button small" href={`${link}ai`}>
        {t("againstAi")}
      </a>
      <a class="button small" href={`${link}human`}>
        {t("againstFriend")}
      </a>
    </div>
  );
}
