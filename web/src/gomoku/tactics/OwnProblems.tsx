import { formatAge } from "../../i18n";
import { Action } from "../../ui/Form";
import { t } from "./messages";
import type { Workbook } from "./workbook";

interface OwnProblemsProps {
  workbook: Workbook;
  onTake: (problem: string) => Promise<void>;
}

export function OwnProblems({ workbook, onTake }: OwnProblemsProps) {
  const { problems, current, waiting_games, skipped_games } = workbook;
  return (
    <section class="panel own-problems" aria-label={t("own")}>
      <h2>{t("own")}</h2>
      {!problems.length && <small>{t("ownHint")}</small>}
      {waiting_games > 0 && <small>{t("waiting", { n: waiting_games })}</small>}
      {skipped_games > 0 && <small>{t("skipped", { n: skipped_games })}</small>}
      <ol>
        {problems.map(({ id, goal, moves, found_ms = 0, solved }) => (
          <li key={id} aria-current={id === current?.problem.id || undefined}>
            <Action class="quiet" onClick={() => onTake(id)}>
              <strong>{t(`lesson.${goal}`)}</strong>
              <small class="grow truncate">
                {`${t("atMove", { n: moves.length + 1 })} · ${formatAge(found_ms)}`}
              </small>
              {solved && <span class="badge">{t("solved")}</span>}
            </Action>
          </li>
        ))}
      </ol>
    </section>
  );
}
