import { useEffect } from "preact/hooks";
import { useResource } from "../../net/resource";
import type { Answer } from "../../net/types";
import { notices } from "../../notices/feed";
import { t } from "./messages";

const REFRESH_MS = 30000;

/** Leads to the most urgent match in which it is the player's turn, or to the one after `current`. */
export function NextTurn({ current }: { current?: string }) {
  const { value, reload } = useResource<Answer<"listTurns">>("gomoku/turns", REFRESH_MS);
  useEffect(() => {
    let latest = notices.value.at(-1);
    return notices.listen(() => {
      if (notices.value.at(-1) !== latest) void reload();
      latest = notices.value.at(-1);
    });
  }, []);
  const ids = value?.items.map(({ id }) => id) ?? [];
  const others = ids.filter((id) => id !== current);
  if (!others.length) return null;
  return (
    <a
      class="button primary next-turn"
      href={`gomoku/${ids[ids.indexOf(current ?? "") + 1] ?? others[0]}`}
    >
      {t("nextTurn", { n: others.length })}
    </a>
  );
}
