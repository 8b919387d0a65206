/** Searches soups a second at a time, and keeps the totals. */
import { useEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../i18n";
import { post } from "../../net/api";
import { Choice } from "../../ui/Choice";
import { Form } from "../../ui/Form";
import { toastError } from "../../ui/toast";
import { createWorld } from "../NewWorld";
import { t } from "./messages";
import { ObjectList } from "./Objects";
import type { Haul } from "./types";
import { commonName, rarityOf } from "./words";

const STRETCH_MS = 1000;
const BUDGETS_S = [3, 15, 60, 300];
const FIRST_SHOWN = 24;
/** Some rules make a new kind of object in nearly every soup. */
const MOST_KINDS = 5000;
const SOUP_VIEW = "#x=0&y=0&scale=5&census";

function combined(before: Haul | undefined, more: Haul): Haul {
  const byCode = new Map(before?.details.map((object) => [object.apgcode, object]));
  for (const object of more.details) {
    const known = byCode.get(object.apgcode);
    byCode.set(object.apgcode, known ? { ...known, count: known.count + object.count } : object);
  }
  return { ...more, soups: (before?.soups ?? 0) + more.soups, details: [...byCode.values()] };
}

/** The server knows how rare an object is in Life. In other rules this search is the measure. */
function rarestFirst({ details }: Haul, total: number): Haul["details"] {
  return details
    .map((it) =>
      it.one_in === undefined ? { ...it, one_in: Number((total / it.count).toPrecision(3)) } : it,
    )
    .sort((a, b) => rarityOf(b) - rarityOf(a));
}

function Results({ haul }: { haul: Haul }) {
  const [showsAll, setShowsAll] = useState(false);
  const isOpening = useRef(false);
  const total = haul.details.reduce((sum, { count }) => sum + count, 0);
  const objects = rarestFirst(haul, total);
  function open(object: Haul["details"][number]): void {
    if (isOpening.current) return;
    isOpening.current = true;
    const name = [...t("soupName", { name: commonName(object) ?? object.apgcode })].slice(0, 60);
    createWorld({ pattern: object.soup, name: name.join(""), running: true, speed: 60 }, SOUP_VIEW)
      .catch(toastError)
      .finally(() => (isOpening.current = false));
  }
  return (
    <>
      <p class="digits" data-count="soups">
        {t("searched", {
          soups: formatCount(haul.soups),
          objects: formatCount(total),
          kinds: formatCount(objects.length),
          seed: haul.seed,
        })}
      </p>
      <small>{t("openHint")}</small>
      <ObjectList
        objects={showsAll ? objects : objects.slice(0, FIRST_SHOWN)}
        onChoose={(object) => () => open(object)}
      />
      {!showsAll && objects.length > FIRST_SHOWN && (
        <button onClick={() => setShowsAll(true)}>
          {t("showAll", { n: formatCount(objects.length) })}
        </button>
      )}
    </>
  );
}

/** Kept while the visitor looks at a find's world, so that going back shows the others. */
let lastHaul: Haul | undefined;

export function SoupSearch() {
  const [rule, setRule] = useState(lastHaul?.rule ?? "B3/S23");
  const [seed, setSeed] = useState("");
  const [budgetS, setBudgetS] = useState(3);
  const [haul, setHaul] = useState(lastHaul);
  const [progress, setProgress] = useState<number>();
  const searching = useRef<AbortController>();
  useEffect(() => () => searching.current?.abort(), []);

  async function search(): Promise<void> {
    const { signal } = (searching.current = new AbortController());
    const endMs = performance.now() + budgetS * 1000;
    let total: Haul | undefined;
    try {
      for (let leftMs; (leftMs = Math.floor(endMs - performance.now())) > 0;) {
        setProgress(1 - leftMs / 1000 / budgetS);
        const stretch = {
          rule,
          seed: total?.seed ?? (seed.trim() || null),
          first: total?.next ?? 0,
          budget_ms: Math.min(leftMs, STRETCH_MS),
        };
        total = combined(total, await post<Haul>("life/soups", stretch, signal));
        setHaul((lastHaul = total));
        if (total.details.length > MOST_KINDS) break;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      setProgress(undefined);
    }
  }

  return (
    <section class="stack">
      <h2>{t("searchTitle")}</h2>
      <div class="census-form">
        <Form onSubmit={search}>
          <p class="muted">{t("searchHint")}</p>
          <div class="life-pair">
            <label class="field">
              {t("rule")}
              <input
                class="life-code"
                required
                value={rule}
                spellcheck={false}
                autocapitalize="off"
                onInput={(event) => setRule(event.currentTarget.value)}
              />
            </label>
            <label class="field">
              {t("seed")}
              <input
                value={seed}
                maxLength={100}
                placeholder={t("random")}
                title={t("seedHint")}
                onInput={(event) => setSeed(event.currentTarget.value)}
              />
            </label>
          </div>
          <Choice
            label={t("budget")}
            value={budgetS}
            options={BUDGETS_S.map(
              (n) => [n, n < 60 ? t("seconds", { n }) : t("minutes", { n: n / 60 })] as const,
            )}
            onChange={setBudgetS}
          />
          <div class="row">
            <button class="primary" disabled={progress !== undefined}>
              {t("search")}
            </button>
            {progress !== undefined && (
              <>
                <progress class="grow" aria-label={t("searchTitle")} value={progress} />
                <button type="button" onClick={() => searching.current?.abort()}>
                  {t("stop")}
                </button>
              </>
            )}
          </div>
        </Form>
      </div>
      {haul && <Results haul={haul} />}
    </section>
  );
}
