import { t as common } from "../../i18n/common";
import { Icon, IconButton } from "../../ui/Icon";
import { pathOf } from "../assignment/assignment";
import { t as teaching } from "../assignment/messages";
import { t } from "../messages";
import { titleOf } from "../wording";
import type { Companion } from "./company";
import { keepFocus } from "./focus";
import type { Solver } from "./solver";
import { Stopwatch } from "./Stopwatch";
import type { DialogName } from "./Toolbar";

const SHOWN_COMPANIONS = 4;

interface HeadingProps {
  solver: Solver;
  company: readonly Companion[];
  onDialog: (name: DialogName) => void;
}

export function Heading({ solver, company, onDialog }: HeadingProps) {
  const { sheet } = solver;
  const { classwork } = sheet;
  const name = sheet.author?.name ?? sheet.byline;
  const pupil = classwork?.shared ? undefined : classwork?.pupils[0]?.player.name;
  return (
    <header class="solve-heading row">
      <div class="grow">
        <h1 class="truncate">
          {pupil && (
            <>
              <bdi>{pupil}</bdi>
              {" · "}
            </>
          )}
          <bdi>{titleOf(sheet)}</bdi>
        </h1>
        {name && <small class="truncate">{t("by", { name: name.replace(/^by /i, "") })}</small>}
      </div>
      <ul class="company" aria-label={t("company")}>
        {company.slice(0, SHOWN_COMPANIONS).map(({ id, name, colour }) => (
          <li key={id} title={name} aria-label={name} style={{ background: colour }}>
            <bdi class="roomy truncate">{name}</bdi>
            <bdi class="cramped">{[...name][0]}</bdi>
          </li>
        ))}
        {company.length > SHOWN_COMPANIONS && <li>+{company.length - SHOWN_COMPANIONS}</li>}
      </ul>
      <div class="row" onMouseDown={keepFocus}>
        <Stopwatch solver={solver} />
        <span class="roomy">
          <IconButton name="help" label={t("help")} onClick={() => onDialog("help")} />
        </span>
        {!classwork && (
          <button aria-label={common("share")} onClick={() => onDialog("share")}>
            <Icon name="people" />
            <span class="roomy">{common("share")}</span>
          </button>
        )}
        {classwork && sheet.role === "owner" && (
          <a class="button" href={pathOf(classwork.assignment)} aria-label={teaching("toClass")}>
            <Icon name="people" />
            <span class="roomy">{teaching("toClass")}</span>
          </a>
        )}
      </div>
    </header>
  );
}
