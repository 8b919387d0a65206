/** Objects and identities as they are shown, in a world's panel and on the census's own page. */
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { errorText, formatCount } from "../../i18n";
import { ShapePicture } from "../Pictures";
import { readShape } from "../shapes";
import type { PendingAnswer } from "./answer";
import "./census.css";
import { t } from "./messages";
import type { Census, Counted, Identity, Species } from "./types";
import { commonName, counted, kindText, rarityText } from "./words";

/** From here on an object is marked as rare, as the server announces it. */
const RARE_ONE_IN = 10000;

export function ObjectSummary({ object, note }: { object: Species; note?: string }) {
  const { apgcode, pattern, one_in, rarer_than } = object;
  const shape = useMemo(() => (pattern ? readShape(pattern) : undefined), [pattern]);
  const name = commonName(object);
  const isRare = (one_in ?? rarer_than ?? 0) >= RARE_ONE_IN;
  return (
    <>
      {shape ? <ShapePicture shape={shape} /> : <span class="life-shape" />}
      <span class="census-words" title={apgcode}>
        <strong class={name ? "census-name" : "life-code truncate"}>{name ?? apgcode}</strong>
        <small>{note ?? kindText(object)}</small>
        <small class={isRare ? "census-rare" : undefined}>{rarityText(object)}</small>
      </span>
    </>
  );
}

interface ObjectListProps<T> {
  objects: T[];
  /** Without it, or for an object that it gives no function for, a row is not a button. */
  onChoose?: (object: T) => (() => void) | undefined;
  chosen?: { apgcode: string; note: string };
}

export function ObjectList<T extends Counted>({ objects, onChoose, chosen }: ObjectListProps<T>) {
  return (
    <ul class="census-objects">
      {objects.map((object) => {
        const choose = onChoose?.(object);
        const note = chosen?.apgcode === object.apgcode ? chosen.note : undefined;
        const Row = choose ? "button" : "div";
        return (
          <li key={object.apgcode}>
            <Row class="census-object" aria-current={note ? true : undefined} onClick={choose}>
              <ObjectSummary object={object} note={note} />
              <b class="digits">{t("times", { n: formatCount(object.count) })}</b>
            </Row>
          </li>
        );
      })}
    </ul>
  );
}

interface AwaitedProps<T> {
  answer: PendingAnswer<T>;
  waiting: string;
  children: (value: T) => ComponentChildren;
}

export function Awaited<T>({ answer: { value, error }, waiting, children }: AwaitedProps<T>) {
  if (value) return <>{children(value)}</>;
  return (
    <p class={error === undefined ? "muted" : "problem"} role="status">
      {error === undefined ? waiting : errorText(error)}
    </p>
  );
}

function identityNote({ kind, generations, apgcode }: Identity): string | undefined {
  if (kind === "dies") return generations ? t("diesAfter", counted(generations)) : t("noCells");
  if (kind === "unknown") return apgcode ? undefined : t("neverRepeats", counted(generations));
  return generations ? t("becomes", counted(generations)) : undefined;
}

export function IdentityCard({ identity }: { identity: Identity }) {
  const [name, note] = [commonName(identity), identityNote(identity)];
  return (
    <div class="census-identity" role="status">
      {name && <strong class="census-name">{name}</strong>}
      {name ? <span>{kindText(identity)}</span> : <strong>{kindText(identity)}</strong>}
      {note && <small>{note}</small>}
      {identity.apgcode && <code>{identity.apgcode}</code>}
    </div>
  );
}

export function CensusTotals({ census }: { census: Census }) {
  const { details, generation, restless_cells, settled, kinds } = census;
  const total = details.reduce((sum, { count }) => sum + count, 0);
  const hasShips = details.some(({ kind }) => kind === "spaceship");
  const sentences = [
    t("total", { ...counted(total), generation: formatCount(generation) }),
    restless_cells > 0 && t("restless", counted(restless_cells)),
    !restless_cells && !settled && hasShips && t("collides"),
    kinds > details.length && t("moreKinds", { n: formatCount(kinds - details.length) }),
  ];
  return <p role="status">{sentences.filter(Boolean).join(" ")}</p>;
}
