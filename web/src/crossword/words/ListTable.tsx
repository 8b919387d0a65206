/** A word list as the table that it is read as, with a control for each guess. */
import { t } from "./messages";
import {
  ROLES,
  ROW_SEPARATORS,
  SEPARATORS,
  type ListFormat,
  type Reading,
  type Role,
} from "./reading";

const MAX_HEADER_ROWS = 8;

interface MenuProps<T> {
  label: string;
  value: T;
  options: readonly T[];
  textOf: (option: T) => string;
  onChange: (value: T) => void;
  hidesLabel?: boolean;
}

function Menu<T>({ label, value, options, textOf, onChange, hidesLabel }: MenuProps<T>) {
  const select = (
    <select
      aria-label={label}
      value={options.indexOf(value)}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex] ?? value)}
    >
      {options.map((option, i) => (
        <option value={i}>{textOf(option)}</option>
      ))}
    </select>
  );
  if (hidesLabel) return select;
  return (
    <label class="field">
      {label}
      {select}
    </label>
  );
}

/** The column that had `role` takes the one that is given up, and some column keeps the answers. */
function withRole(roles: Role[], column: number, role: Role): Role[] {
  const old = roles[column] ?? "ignore";
  const other = role === "ignore" ? -1 : roles.indexOf(role);
  const changed = roles.map((it, i) => (i === column ? role : i === other ? old : it));
  if (!changed.includes("answer")) changed[column ? 0 : 1] = "answer";
  return changed;
}

interface ListTableProps {
  reading: Reading;
  /** The choices made so far. */
  chosen: Partial<ListFormat>;
  onChange: (chosen: Partial<ListFormat>) => void;
}

function Cells({ reading: { format, table }, chosen, onChange }: ListTableProps) {
  const { columns, separator } = { ...format, ...chosen };
  // The last clue takes the rest of its row, so what follows needs no column.
  const endsInClue = columns.at(-1) === "clue" && separator !== "tab";
  const width = Math.max(columns.length, ...table.map(({ cells }) => cells.length));
  const roles = Array.from({ length: width }, (_, i) => columns[i] ?? "ignore");
  const isRest = (i: number) => endsInClue && i >= columns.length;
  function choose(column: number, role: Role): void {
    const kept = roles.slice(0, Math.max(columns.length, column + 1));
    onChange({ ...chosen, columns: withRole(kept, column, role) });
  }
  return (
    <div class="list-table" role="region" aria-label={t("table")} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {roles.map((role, i) => (
              <th>
                <Menu<Role | "rest">
                  hidesLabel
                  label={t("column", { n: i + 1 })}
                  value={isRest(i) ? "rest" : role}
                  options={width === 1 ? ["answer"] : isRest(i) ? ["rest", ...ROLES] : ROLES}
                  textOf={(it) => t(`role.${it}`)}
                  onChange={(it) => it !== "rest" && choose(i, it)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.map(({ header, cells }) => (
            <tr>
              {roles.map((role, i) => (
                <td class={header || (role === "ignore" && !isRest(i)) ? "unused" : undefined}>
                  {cells[i]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ListTable(props: ListTableProps) {
  const { reading, chosen, onChange } = props;
  const format = { ...reading.format, ...chosen };
  const { question } = reading;
  // Another split gives other columns, so their roles are guessed afresh.
  function resplit(changes: Partial<ListFormat>): void {
    const choices = { ...chosen, row_separator: format.row_separator, ...changes };
    delete choices.columns;
    onChange(choices);
  }
  return (
    <div class="list-format">
      {question && (
        <div class="question" role="alert">
          <p>{t(`question.${question.code}`)}</p>
          <button
            type="button"
            class="small"
            onClick={() => onChange({ ...chosen, [question.choice]: format[question.choice] })}
          >
            {t("confirm")}
          </button>
        </div>
      )}
      <Cells {...props} />
      <div class="choices">
        <Menu
          label={t("separator")}
          value={format.separator}
          options={SEPARATORS}
          textOf={(it) => t(`separator.${it}`)}
          onChange={(separator) => resplit({ separator })}
        />
        <Menu
          label={t("rowSeparator")}
          value={format.row_separator}
          options={ROW_SEPARATORS}
          textOf={(it) => t(it === "line" ? "newLine" : `separator.${it}`)}
          onChange={(row_separator) => resplit({ row_separator })}
        />
        <Menu
          label={t("header")}
          value={format.header}
          options={Array.from({ length: MAX_HEADER_ROWS + 1 }, (_, n) => n)}
          textOf={(n) => t(n ? "headerRows" : "noHeader", { n })}
          onChange={(header) => onChange({ ...chosen, header })}
        />
      </div>
      <div class="row wrap">
        {(["numbered", "html"] as const).map((name) => (
          <label class="row">
            <input
              type="checkbox"
              checked={format[name]}
              onChange={(event) => onChange({ ...chosen, [name]: event.currentTarget.checked })}
            />
            {t(name)}
          </label>
        ))}
        {Object.keys(chosen).length > 0 && (
          <button type="button" class="small quiet" onClick={() => onChange({})}>
            {t("guessAgain")}
          </button>
        )}
      </div>
    </div>
  );
}
