import { Choice } from "../../ui/Choice";
import type { Strip } from "../grid/strip";
import { t } from "./messages";

export type Shape = Strip & { language: string };

const SIDES = [
  ["length", 6, 40],
  ["width", 3, 15],
] as const;

/** A draft's size and language. */
export function ShapeFields({
  shape,
  onChange,
}: {
  shape: Shape;
  onChange: (change: Partial<Shape>) => void;
}) {
  return (
    <>
      <div class="row">
        {SIDES.map(([side, least, most]) => (
          <label class="field grow">
            {t(`shape.${side}`)}
            <select
              value={shape[side]}
              onChange={(event) => onChange({ [side]: Number(event.currentTarget.value) })}
            >
              {Array.from({ length: most - least + 1 }, (_, i) => (
                <option value={least + i}>{least + i}</option>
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
