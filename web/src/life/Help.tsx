import { t } from "./messages";

const RULES = [
  ["B3/S23", "life"],
  ["B2-a/S12", "isotropic"],
  ["345/2/4", "generations"],
  ["B2/S34H", "hexagonal"],
  ["LifeHistory", "history"],
  ["R5,C0,M1,…", "range"],
  ["WireWorld", "table"],
  ["B3/S23:T200,120", "space"],
] as const;

const KEYS = [
  [["Space"], "run"],
  [["N"], "step"],
  [["V", "D", "E", "S"], "tools"],
  [["L"], "library"],
  [["R", "X"], "turn"],
  [["←", "↑", "↓", "→"], "arrows"],
  [["Enter"], "apply"],
  [["+", "−", "F"], "zoom"],
  [["Z"], "freeze"],
  [["H"], "history"],
  [["Ctrl+C", "Ctrl+V"], "clipboard"],
  [["Ctrl+Z"], "undo"],
  [["Delete"], "erase"],
  [["Esc"], "escape"],
] as const;

export function Help() {
  return (
    <div class="stack life-help">
      <p>{t("help.life")}</p>
      <h3>{t("help.rules")}</h3>
      <dl>
        {RULES.map(([rule, name]) => (
          <div>
            <dt>
              <code>{rule}</code>
            </dt>
            <dd>{t(`help.rule.${name}`)}</dd>
          </div>
        ))}
      </dl>
      <h3>{t("help.together")}</h3>
      <p>{t("help.sharing")}</p>
      <h3>{t("help.keys")}</h3>
      <p>{t("help.pointer")}</p>
      <dl>
        {KEYS.map(([keys, name]) => (
          <div>
            <dt>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{t(`help.key.${name}`)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
