import { useEffect, useState } from "preact/hooks";
import { errorText, formatCount, language } from "../i18n";
import { get } from "../net/api";
import type { Answer, Schemas } from "../net/types";
import { t } from "./messages";
import { ShapePicture } from "./Pictures";
import { ruleName } from "./RuleFields";
import { readShape, type Shape } from "./shapes";

const KINDS = [
  "gun",
  "spaceship",
  "methuselah",
  "growth",
  "oscillator",
  "still",
  "machine",
] as const;

const LIFE = "B3/S23";

type Listed = Schemas["LifePattern"];

export type Classic = Listed & { shape: Shape };

let loaded: Classic[] | undefined;

async function loadLibrary(): Promise<Classic[]> {
  const { items } = await get<Answer<"listLifePatterns">>("life/patterns");
  return KINDS.flatMap((kind) => items.filter((item) => item.kind === kind)).flatMap((item) => {
    const shape = readShape(item.rle);
    return shape ? [{ ...item, shape }] : [];
  });
}

export function nameOf(classic: Classic): string {
  return language.value === "zh" ? classic.name_zh : classic.name;
}

function describe({ kind, period, lifespan, rule }: Classic): string {
  if (rule !== LIFE) return ruleName(rule);
  return t(`classic.${kind}`, { n: formatCount(period ?? lifespan ?? 0) });
}

/** Lower case, without the marks that people leave out when they search. */
function plain(text: string): string {
  return text.toLowerCase().replace(/[-'’]/g, " ");
}

interface LibraryProps {
  /** A world's, which then gets its own rule's patterns first, and otherwise only Life's. */
  rule?: string;
  onPick: (classic: Classic) => void;
}

export function Library({ rule, onPick }: LibraryProps) {
  const [classics, setClassics] = useState(loaded);
  const [error, setError] = useState<unknown>();
  const [search, setSearch] = useState("");
  const [kind, setKind] = useState("");
  useEffect(() => {
    if (!loaded) loadLibrary().then((all) => setClassics((loaded = all)), setError);
  }, []);
  const under = (wanted?: string): Classic[] =>
    classics?.filter((each) => each.rule === wanted) ?? [];
  const offered =
    rule && classics ? [...new Set([...under(rule.split(":")[0]), ...under(LIFE)])] : classics;
  const found = offered?.filter((each) => {
    const text = plain([each.id, each.name, each.name_zh, each.rule, describe(each)].join(" "));
    return (
      (!kind || each.kind === kind) &&
      plain(search)
        .split(" ")
        .every((word) => text.includes(word))
    );
  });
  return (
    <div class="stack">
      <div class="row life-search">
        <input
          class="grow"
          type="search"
          value={search}
          placeholder={t("searchPatterns")}
          aria-label={t("searchPatterns")}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <select
          aria-label={t("kind")}
          value={kind}
          onChange={(event) => setKind(event.currentTarget.value)}
        >
          <option value="">{t("kind.all")}</option>
          {KINDS.map((each) => (
            <option value={each}>{t(`kind.${each}`)}</option>
          ))}
        </select>
      </div>
      {error !== undefined && <p class="problem">{errorText(error)}</p>}
      {found?.length === 0 && <p class="empty">{t("noPatterns")}</p>}
      <div class="life-library">
        {found?.map((each) => (
          <button
            key={each.id}
            class="life-classic"

            onClick={() => onPick(each)}
          >
            <ShapePicture shape={each.shape} />
            <span>{nameOf(each)}</span>
            <small>{describe(each)}</small>
          </button>
        ))}
      </div>
    </div>
  );
}
