/** What is in a world, or in its selection, at the moment that is shown. */
import { useEffect, useState } from "preact/hooks";
import { get } from "../../net/api";
import { useStore } from "../../ui/store";
import { boxToText } from "../canvas/camera";
import { queryOf } from "../canvas/feed";
import type { PageModel } from "../page/model";
import type { PartProps } from "../page/part";
import { useAnswer } from "./answer";
import { FindList } from "./Finds";
import { t } from "./messages";
import { Awaited, CensusTotals, IdentityCard, ObjectList } from "./Objects";
import type { Census, Identity } from "./types";

/** A selection changes with every move of a drag, and each question costs the server work. */
const SELECTION_REST_MS = 400;
const RULES_WITH_FINDS = /^(B3\/S23|LifeHistory|LifeSuper)(:|$)/;

function useRestingSelection({ editor }: PageModel): string {
  const box = useStore(editor.selection);
  const query = box ? queryOf(boxToText(box)) : "";
  const [resting, setResting] = useState(query);
  useEffect(() => {
    const timer = setTimeout(() => setResting(query), SELECTION_REST_MS);
    return () => clearTimeout(timer);
  }, [query]);
  return resting;
}

function pathOf(model: PageModel, route: string, selection: string): string {
  const { generation, seq } = model.stage.feed.past.value ?? {};
  const query = [selection, queryOf({ generation, seq })].filter(Boolean).join("&");
  return `worlds/${model.room.id}/${route}${query && `?${query}`}`;
}

interface QuestionProps {
  model: PageModel;
  selection: string;
  round: number;
}

function SelectionIdentity({ model, selection, round }: QuestionProps) {
  const answer = useAnswer(
    (signal) => get<Identity>(pathOf(model, "identify", selection), signal),
    [selection, round],
  );
  return (
    <Awaited answer={answer} waiting={t("identifying")}>
      {(identity) => <IdentityCard identity={identity} />}
    </Awaited>
  );
}

function Tour({ model, census }: { model: PageModel; census: Census }) {
  const [stop, setStop] = useState<{ apgcode: string; index: number; count: number }>();
  function visit({ apgcode, kind, places, count }: Census["details"][number]): void {
    const index = stop?.apgcode === apgcode ? (stop.index + 1) % places.length : 0;
    const { feed } = model.stage;
    const { generation, settled } = census;
    const isStillThere = settled && kind !== "spaceship";
    if (!isStillThere && String(feed.picture.value?.generation) !== generation)
      feed.show({ generation });
    setStop({ apgcode, index, count });
    if (places[index]) model.spotlight.visit(places[index]);
  }
  return (
    <>
      <CensusTotals census={census} />
      <ObjectList
        objects={census.details}
        onChoose={(object) => () => visit(object)}
        chosen={stop && { ...stop, note: t("shown", { n: stop.index + 1, of: stop.count }) }}
      />
      {census.details.length > 0 && (
        <small>
          {t("choose")} {t("rarityHint")}
        </small>
      )}
    </>
  );
}

function Count({ model, selection, round }: QuestionProps) {
  const answer = useAnswer(
    (signal) => get<Census>(pathOf(model, "census", selection), signal),
    [selection, round],
  );
  return (
    <Awaited answer={answer} waiting={t("counting")}>
      {(census) => <Tour model={model} census={census} />}
    </Awaited>
  );
}

export function CensusPanel(props: PartProps) {
  const { model, world } = props;
  const selection = useRestingSelection(model);
  const [round, setRound] = useState(0);
  const countAgain = (): void => setRound((before) => before + 1);
  const question = { model, selection, round };
  useEffect(() => model.room.on("notice", ({ type }) => type === "fate" && countAgain()), [model]);
  return (
    <>
      {!selection && world.finds.length > 0 && <FindList {...props} />}
      <div class="row between census-heading">
        <h3>{t(selection ? "ofSelection" : "ofWorld")}</h3>
        <button class="small" onClick={countAgain}>
          {t("countAgain")}
        </button>
      </div>
      {selection && <SelectionIdentity {...question} />}
      <Count {...question} />
      {!world.finds.length && RULES_WITH_FINDS.test(world.rule) && <FindList {...props} />}
    </>
  );
}
