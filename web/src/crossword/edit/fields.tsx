import { Choice } from "../../ui/Choice";
import { rulesOf, type Strip } from "../grid/strip";
import type { Topology } from "../types";
import type { Details } from "./manuscript";
import { t } from "./messages";

export type Shape = Strip & Pick<Details, "language">;

const SIDES = ["length", "width"] as const;
const TOPOLOGIES = ["mobius", "flat"] as const;

/** The nearest size that `topology` allows. */
function fitted(shape: Shape, topology: Topology): Strip {
  const within = (side: "length" | "width"): number => {
    const [least, most] = rulesOf({ topology })[side];
    return Math.min(most, Math.max(least, shape[side]));
  };
  return { topology, length: within("length"), width: within("width") };
}

function sizesOf(shape: Shape, side: "length" | "width"): number[] {
  const [least, most] = rulesOf(shape)[side];
  return Array.from({ length: most - least + 1 }, (_, i) => least + i);
}

/** A draft's topology, size and language. */
export function ShapeFields({
  shape,
  onChange,
}: {
  shape: Shape;
  onChange: (change: Partial<Shape>) => void;
}) {
  return (
    <>
      <Choice
        label={t("shape.topology")}
        value={shape.topology ?? "mobius"}
        options={TOPOLOGIES.map((name) => [name, t(`shape.${name}`)])}
        onChange={(topology) => onChange(fitted(shape, topology))}
      />
      <div class="row">
        {SIDES.map((side) => (
          <label class="field grow">
            {t(`shape.${side}`)}
            <select
              value={shape[side]}
              onChange={(event) => onChange({ [side]: Number(event.currentTarget.value) })}
            >
              {sizesOf(shape, side).map((size) => (
                <option key={size} value={size}>
                  {size}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <Choice
        label={t("shape.language")}
        value={shape.language}
        options={[
          ["en", "English"],
          ["zh", "中文"],
        ]}
        onChange={(language) => onChange({ language })}
      />
    </>
  );
}
