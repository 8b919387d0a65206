import { ApiError } from "../net/api";
import { preference } from "../ui/store";

export type Language = "en" | "zh";

export const language = preference<Language>(
  "language",
  navigator.language.startsWith("zh") ? "zh" : "en",
);

type Values = Record<string, string | number>;

interface Catalogue {
  messages: Record<Language, Record<string, string | undefined>>;
  subjects: string[];
}

const catalogues: Catalogue[] = [];

function fill(message: string, values: Values): string {
  return message.replace(
    /\{(\w+)(?:\|(.*?)\|(.*?))?\}/g,
    (_, name: string, one?: string, many?: string) =>
      (Number(values[name]) === 1 ? one : many) ?? String(values[name] ?? ""),
  );
}

/**
 * Makes an area's `t(key, values)`. A message holds `{name}` for a value, and `{n|move|moves}` for
 * a word that follows a number.
 *
 * Keys that start with "error." or "field." also word the server's errors: see `errorText`. Given
 * `subjects`, they do so only for errors about those: the first segments of API paths and of pages.
 */
export function catalogue<Key extends string>(
  en: Record<Key, string>,
  zh: Record<NoInfer<Key>, string>,
  subjects: string[] = [],
): (key: Key, values?: Values) => string {
  const messages = { en, zh };
  catalogues[subjects.length ? "unshift" : "push"]({ messages, subjects });
  return (key, values = {}) => fill(messages[language.value][key], values);
}

function findText(keys: string[], subject: string): string | undefined {
  const relevant = catalogues.filter((it) => !it.subjects.length || it.subjects.includes(subject));
  return keys
    .flatMap((key) => relevant.map(({ messages }) => messages[language.value][key]))
    .find((text) => text !== undefined);
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * What to tell a person about a failure. A server's error takes the first text that there is of
 * "error.CODE.CAUSE" (the fact named `cause`), "error.CODE.FIELD" and "error.CODE". That can hold
 * the error's facts, `{detail}` for the server's English, and `{field}` for the label "field.FIELD".
 */
export function errorText(error: unknown): string {
  if (!(error instanceof ApiError)) {
    return capitalize(error instanceof Error ? error.message : String(error));
  }
  const { code, detail, field = "", facts = {} } = error.problem;
  const path = field.replace(/\[\d+\]/g, "");
  const find = (...keys: string[]) => findText(keys, error.subject);
  const label = find(`field.${path}`, `field.${path.split(".")[0]}`);
  const text = find(`error.${code}.${facts.cause}`, `error.${code}.${path}`, `error.${code}`);
  const values = {
    ...facts,
    field: label ? `“${label}”` : (find("unlabelledField") ?? field),
    detail: label && detail.startsWith(field) ? `“${label}”${detail.slice(field.length)}` : detail,
  };
  return capitalize(fill(text ?? find("unknownError") ?? detail, values));
}

/** Groups the digits of a count, which may be a decimal string past 2^53. */
export function formatCount(count: string | number | bigint): string {
  return BigInt(count).toLocaleString(language.value);
}

export function formatAge(timeMs: number): string {
  const minutes = Math.round((timeMs - Date.now()) / 60000);
  const format = new Intl.RelativeTimeFormat(language.value, { numeric: "auto" });
  if (minutes > -1) return format.format(0, "second");
  if (minutes > -60) return format.format(minutes, "minute");
  if (minutes > -1440) return format.format(Math.round(minutes / 60), "hour");
  return format.format(Math.round(minutes / 1440), "day");
}
