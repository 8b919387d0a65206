/** How an object is put into words. */
import { formatCount, language } from "../../i18n";
import { t } from "./messages";
import type { Described, Rarity } from "./types";

function commonDivisor(a: number, b: number): number {
  return b ? commonDivisor(b, a % b) : a;
}

/** As Life's enthusiasts write it: c/4 diagonal, 2c/7 orthogonal, or (2,1)c/6. */
function speedText({ dx, dy, period }: Described): string {
  const [near = 0, far = 0] = [Math.abs(dx), Math.abs(dy)].sort((a, b) => a - b);
  if (near && near !== far) return `(${far},${near})c/${period}`;
  const divisor = commonDivisor(far, period);
  const [cells, generations] = [far / divisor, period / divisor];
  const speed = `${cells > 1 ? cells : ""}c${generations > 1 ? `/${generations}` : ""}`;
  return t(near ? "speed.diagonal" : "speed.orthogonal", { speed });
}

export function kindText(object: Described): string {
  const { kind, period, apgcode } = object;
  if (kind === "unknown" && apgcode) {
    if (apgcode.startsWith("yl")) return t("odd.growth");
    return t(apgcode === "zz_EXPLOSIVE" ? "odd.explosive" : "odd.pathological");
  }
  const text = t(`kind.${kind}`, { period, speed: speedText(object) });
  return apgcode?.startsWith("edge_") ? `${text} · ${t("odd.edge")}` : text;
}

export function commonName({ name, name_zh }: Described): string | null {
  return language.value === "zh" ? name_zh : name;
}

/** For sorting: what was too rare to measure is the rarest. */
export function rarityOf({ one_in }: Rarity): number {
  return one_in ?? Number.MAX_VALUE;
}

export function rarityText({ one_in, rarer_than }: Rarity): string | undefined {
  if (one_in) return t("oneIn", { n: one_in < 100 ? one_in : formatCount(Math.round(one_in)) });
  return rarer_than ? t("rarerThan", { n: formatCount(Math.round(rarer_than)) }) : undefined;
}

/** For a message with `{count}` and a word that follows `n`. */
export function counted(n: number): { n: number; count: string } {
  return { n, count: formatCount(n) };
}
