import { me } from "../../net/session";
import { Dialog } from "../../ui/Dialog";
import { Action } from "../../ui/Form";
import { Band } from "../band/Band";
import { DailyResult } from "../daily/Result";
import { lettersOf, rulesOf } from "../grid/strip";
import { t } from "../messages";
import { startCopy, startSequel } from "../start";
import { formatDuration } from "../wording";
import type { Solver } from "./solver";

interface FinishProps {
  solver: Solver;
  unasked: boolean;
  onClose: () => void;
}

export function FinishDialog({ solver, unasked, onClose }: FinishProps) {
  const { sheet } = solver;
  const sequel = sheet.sequel?.player.id === me.value?.id ? null : sheet.sequel;
  const solvers = sheet.solvers
    .filter(({ letters }) => letters)
    .sort((a, b) => b.letters - a.letters);
  const revealed = sheet.marks.revealed.length;
  return (
    <Dialog title={t("finish")} unasked={unasked} onClose={onClose}>
      <div class="finish stack">
        {rulesOf(sheet).hasSeam && <Band strip={sheet} letters={lettersOf(sheet.rows)} />}
        <strong class="digits">{formatDuration(sheet.timer.elapsed_ms)}</strong>
        <p class="muted">
          {t(revealed ? "finish.revealed" : "finish.unrevealed", { n: revealed })}
        </p>
      </div>
      <table>
        <tbody>
          {solvers.map(({ id, name, letters }) => (
            <tr key={id}>
              <td>
                <bdi>{name}</bdi>
              </td>
              <td class="finish-count">{t("finish.letters", { n: letters })}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {sheet.daily && <DailyResult date={sheet.daily} language={sheet.language} />}
      <div class="row wrap" hidden={sheet.classwork !== undefined}>
        {sequel && (
          <a class="button primary grow" href={`crossword/${sequel.next}`}>
            {t("sequel.join", { name: sequel.player.name })}
          </a>
        )}
        <Action
          class={sequel || sheet.daily ? "grow" : "primary grow"}
          onClick={() => startSequel(solver)}
        >
          {t("finish.another")}
        </Action>
        {sheet.role !== "viewer" && (
          <Action class="grow" onClick={() => startCopy(sheet.id)}>
            {t("copy")}
          </Action>
        )}
      </div>
    </Dialog>
  );
}
