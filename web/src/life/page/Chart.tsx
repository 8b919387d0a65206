import { formatCount } from "../../i18n";
import { useStore } from "../../ui/store";
import { t } from "../messages";
import type { PageModel } from "./model";

const [WIDTH, HEIGHT] = [300, 100];

/** The population over the generations. */
export function Chart({ model, hasScales }: { model: PageModel; hasScales?: boolean }) {
  const samples = useStore(model.samples);
  const [first = 0n, last = 0n] = [samples[0]?.[0], samples.at(-1)?.[0]];
  const most = Math.max(...samples.map(([, population]) => population), 1);
  const points = samples.map(([generation, population]) => {
    const x = (Number(generation - first) / Number(last - first || 1n)) * WIDTH;
    return `${x.toFixed(1)} ${(HEIGHT - (population / most) * (HEIGHT - 4)).toFixed(1)}`;
  });
  if (points.length < 2) return hasScales ? <p class="empty">{t("chartEmpty")}</p> : null;
  const line = `M${points.join("L")}`;
  return (
    <figure class="life-chart">
      {hasScales && <small class="digits">{t("chartPeak", { n: formatCount(most) })}</small>}
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t("chart")}
      >
        <path class="area" d={`${line}V${HEIGHT}H0z`} />
        <path class="line" d={line} />
      </svg>
      {hasScales && (
        <figcaption class="row between digits">
          <small>{formatCount(first)}</small>
          <small>{formatCount(last)}</small>
        </figcaption>
      )}
    </figure>
  );
}
