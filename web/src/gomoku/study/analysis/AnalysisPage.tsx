import { useEffect, useState } from "preact/hooks";
import { navigate, place, useTitle } from "../../../app/router";
import { get } from "../../../net/api";
import { me } from "../../../net/session";
import type { Player } from "../../../net/types";
import { IconButton } from "../../../ui/Icon";
import { Loading, Notice } from "../../../ui/Notice";
import { Store, useStore } from "../../../ui/store";
import type { Color } from "../../board/points";
import { openingName } from "../../match/openingNames";
import { RematchNotice } from "../../match/Rematch";
import { SaveAsStudy, SaveButton } from "../../studies/SaveAsStudy";
import { useVerdict } from "../referee/verdict";
import { Export } from "./Export";
import { Import, NewBoard } from "./Import";
import { t } from "./messages";
import { importRecord } from "./records";
import { RENJU_SIZE, setupOf, studyOf, type GameRecord, type Study } from "./study";
import { continued, withLine } from "./tree";
import { Workbench } from "./Workbench";

/** Browsers limit how often a page may rewrite its history. */
const SAVE_AFTER_MS = 350;
const OPENING_MOVES: Record<string, number> = { swap2: 3, soosyrv8: 4, taraguchi10: 4 };

interface Match extends Omit<GameRecord, "result"> {
  id: string;
  status: string;
  opponent: string;
  opening: string;
  players: Record<Color, Player | null>;
}

interface Source {
  study: Study;
  match?: Match;
}

async function loadRecord(query: URLSearchParams): Promise<GameRecord> {
  if (!query.toString()) return { rule: "renju", size: RENJU_SIZE, moves: [] };
  const record = await importRecord({ text: `gomoku/analysis?${query}` });
  // The heading says that a link without a rule is Renju, and an address may carry anything else.
  return { ...record, notes: record.notes?.filter(({ cause }) => cause === "not_renju") };
}

async function load(query: URLSearchParams): Promise<Source> {
  const kept = (history.state as { study?: Study } | null)?.study;
  // A tab that was open during an upgrade has a study without properties.
  const saved = kept && { ...kept, properties: kept.properties ?? {} };
  const id = query.get("match");
  if (!id) return { study: saved ?? studyOf(await loadRecord(query)) };
  const match = await get<Match>(`matches/${encodeURIComponent(id)}`);
  const text = await get<string>(`matches/${match.id}/export?format=sgf`);
  const record = await importRecord({ text });
  if (!saved) return { match, study: studyOf(record) };
  // The match may have gone on since the study was saved.
  const tree = withLine(saved.tree, record.moves);
  return { match, study: { ...saved, tree, line: continued(tree, saved.line) } };
}

/** The history entry keeps the study, so that a reload or the Back button loses nothing. */
function useKeptStudy(study: Study): Store<Study> {
  const [store] = useState(() => new Store(study));
  useEffect(() => {
    const address = location.href;
    let timer = 0;
    let saved: Study | undefined;
    function save(): void {
      if (location.href !== address || saved === store.value) return;
      history.replaceState({ study: (saved = store.value) }, "");
    }
    const stop = store.listen(() => {
      clearTimeout(timer);
      timer = window.setTimeout(save, SAVE_AFTER_MS);
    });
    addEventListener("beforeunload", save);
    addEventListener("click", save, true);
    return () => {
      stop();
      clearTimeout(timer);
      removeEventListener("beforeunload", save);
      removeEventListener("click", save, true);
    };
  }, []);
  return store;
}

function Analysis({ study: first, match }: Source) {
  const store = useKeptStudy(first);
  const study = useStore(store);
  const [dialog, setDialog] = useState<"new" | "import" | "export" | "save">();
  const { rule, size, black, white } = study.facts;
  const firstMoves =
    rule === "renju" && !setupOf(study) && study.shown >= 3 && study.line.slice(0, 3);
  const opening = useVerdict(firstMoves ? { rule, size, moves: firstMoves } : null).verdict
    ?.opening_name;
  const onClose = (): void => setDialog(undefined);
  function onStart(next: Study): void {
    navigate("gomoku/analysis");
    history.replaceState({ study: next }, "");
  }
  return (
    <Workbench
      store={store}
      finished={match?.status === "over" ? match.moves : undefined}
      openingMoves={OPENING_MOVES[match?.opening ?? ""]}
      isRunning={match?.status === "playing" && match.opponent === "human"}
    >
      <header class="row workbench-head">
        <div class="grow">
          <h1 class="truncate">
            {black || white ? `${black || "?"} – ${white || "?"}` : t("title")}
          </h1>
          <small>
            {`${t(rule)} · ${opening ? openingName(opening) : `${size} × ${size}`} · `}
            <a href={match ? `gomoku/${match.id}` : "gomoku/rules"}>
              {t(match ? "match" : "rules")}
            </a>
          </small>
        </div>
        <IconButton name="plus" label={t("newBoard")} onClick={() => setDialog("new")} />
        <IconButton name="upload" label={t("import")} onClick={() => setDialog("import")} />
        <IconButton name="download" label={t("export")} onClick={() => setDialog("export")} />
        <SaveButton onClick={() => setDialog("save")} />
      </header>
      {match?.status === "over" && match.opponent === "human" && <RematchNotice id={match.id} />}
      {dialog === "new" && <NewBoard {...{ study, onStart, onClose }} />}
      {dialog === "import" && <Import {...{ onStart, onClose }} />}
      {dialog === "save" && <SaveAsStudy {...{ study, onClose }} />}
      {dialog === "export" && <Export {...{ study, onClose }} />}
    </Workbench>
  );
}

function isPlayingAPerson({ status, opponent, players }: Match): boolean {
  const isSeated = Object.values(players).some((it) => it && it.id === me.value?.id);
  return status === "playing" && opponent === "human" && isSeated;
}

/** Opens `?match=ID`, or `?rule=&size=&moves=`, or an empty board. */
export function AnalysisPage() {
  const here = useStore(place);
  const [loaded, setLoaded] = useState<{ here?: object; source?: Source; error?: unknown }>({});
  useTitle(t("title"));
  useEffect(() => {
    const settle = (outcome: object) => place.value === here && setLoaded({ here, ...outcome });
    load(here.query).then(
      (source) => settle({ source }),
      (error: unknown) => settle({ error }),
    );
  }, [here]);
  const { source, error }: typeof loaded = loaded.here === here ? loaded : {};
  if (!source) return <Loading error={error} />;
  if (!source.match || !isPlayingAPerson(source.match)) return <Analysis {...source} />;
  return (
    <Notice text={t("stillPlaying")}>
      <a class="button primary" href={`gomoku/${source.match.id}`}>
        {t("backToMatch")}
      </a>
    </Notice>
  );
}
