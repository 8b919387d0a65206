import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../../../ui/Choice";
import { confirmed } from "../../../ui/confirm";
import { IconButton } from "../../../ui/Icon";
import { preference, useStore, type Store } from "../../../ui/store";
import { Board } from "../../board/Board";
import { MoveList } from "../../board/MoveList";
import { atPoint, colorOfMove, stonesOf } from "../../board/points";
import { Explanation } from "../referee/Explanation";
import { About, ImportNotes } from "./About";
import { Engine, Failure } from "./Engine";
import { useFollowed } from "./follow";
import { Markup } from "./Markup";
import { t } from "./messages";
import { PlayFromHere } from "./PlayFromHere";
import { placeOf } from "./remarks";
import { LaterMoves, MarkSign, Review, type JudgedMove } from "./Review";
import {
  deleteShownMove,
  edited,
  positionOf,
  propertiesAt,
  setupOf,
  switchSides,
  visit,
  withComment,
  type Study,
} from "./study";
import { continued, countMoves, sharedLength, subtree, type Line } from "./tree";
import { useBoardPlay } from "./useBoardPlay";
import { Variations } from "./Variations";

const NUMBERS_ICON = "M9 4L7 20M17 4l-2 16M4 9h16M4 15h16";
const PROMOTE_ICON = "M12 20V9M7 13l5-5 5 5M5 4h14";

const VERDICTS: Record<string, string | undefined> = { TE: "!", BM: "?", IT: "!?", DO: "?!" };

const showsNumbers = preference("gomoku.analysisNumbers", true);

interface WorkbenchProps {
  store: Store<Study>;
  /** A finished match, to review at once. */
  finished?: Line;
  /** So many first moves were chosen for balance, and are not judged. */
  openingMoves?: number;
  /** People are still playing this game, so the engine stays out of it. */
  isRunning?: boolean;
  /** Whether the engine is on, where that is not as on the analysis board. */
  usesEngine?: Store<boolean>;
  /** The end of the side panel. */
  footer?: ComponentChildren;
  /** The head of the side panel. */
  children: ComponentChildren;
}

interface ToolsProps {
  store: Store<Study>;
  isOver: boolean;
  isAsking: boolean;
  setAsking: (isAsking: boolean) => void;
}

async function askToDelete(store: Store<Study>): Promise<void> {
  const study = store.value;
  const { moves } = positionOf(study);
  const n = countMoves(subtree(study.tree, moves));
  const question = {
    title: t("deleteTitle", { n: study.shown - setupOf(study) }),
    text: t(n ? "deleteFollowing" : "deleteLast", { n }),
    action: t("deleteAction"),
  };
  if ((await confirmed(question)) && store.value === study) store.set(deleteShownMove(study));
}

/** What the record itself says of the move that makes `count`. */
function RecordedSigns({ study, count }: { study: Study; count: number }) {
  const signs = propertiesAt(study, count).map(({ name, values }) =>
    VERDICTS[name]?.repeat(values[0] === "2" ? 2 : 1),
  );
  return (
    <>
      {signs.join("")}
      {study.comments[placeOf(study.line, count)] && (
        <span class="has-comment" role="img" aria-label={t("hasComment")} />
      )}
    </>
  );
}

function Tools({ store, isOver, isAsking, setAsking }: ToolsProps) {
  const study = store.value;
  const { tree, line, shown, facts } = study;
  return (
    <div class="row bottom study-tools">
      <fieldset class="field grow" disabled={isOver}>
        <Choice
          label={t("toMove")}
          value={colorOfMove(shown)}
          options={[
            ["black", t("black")],
            ["white", t("white")],
          ]}
          onChange={() => store.set(switchSides(study))}
        />
      </fieldset>
      {facts.rule === "renju" && (
        <IconButton
          name="help"
          label={t("ask")}
          pressed={isAsking}
          onClick={() => setAsking(!isAsking)}
        />
      )}
      <IconButton
        path={NUMBERS_ICON}
        label={t("numbers")}
        pressed={showsNumbers.value}
        onClick={() => showsNumbers.set(!showsNumbers.value)}
      />
      <IconButton
        path={PROMOTE_ICON}
        label={t("promote")}
        disabled={sharedLength(line, continued(tree, [])) === line.length}
        onClick={() => store.set(edited(study, { name: "promote", moves: line }))}
      />
      <IconButton
        name="trash"
        label={t("delete")}
        disabled={shown === setupOf(study)}
        onClick={() => void askToDelete(store)}
      />
    </div>
  );
}

/** The board with its engine, referee, move list and review. */
export function Workbench(props: WorkbenchProps) {
  const { store, finished, openingMoves, isRunning, usesEngine, footer, children } = props;
  const study = useStore(store);
  const { line, shown } = study;
  const setup = setupOf(study);
  const position = positionOf(study);
  const { rule, size, moves } = position;
  const { verdict, foul, question, ask, play } = useBoardPlay(store);
  const [isAsking, setAsking] = useState(false);
  const [proof, drawProof] = useState<ComponentChildren>();
  const [advice, drawAdvice] = useState<ComponentChildren>();
  const [game, setGame] = useState(finished?.length ? finished : undefined);
  const [skipped, skip] = useState<number>();
  const review = useFollowed<{ moves: JudgedMove[]; withheld: number }>(
    "gomoku/review",
    game ? { rule, size, moves: game, setup, opening_moves: skipped ?? openingMoves } : null,
  );
  const judged = review.answer?.moves ?? [];
  const reviewed = sharedLength(line, game ?? []);
  const isReviewing = game && !review.error && review.answer?.searching !== false;

  const winner = foul ? "white" : verdict?.five?.winner;
  const ending = winner && t(foul ? "wonByFoul" : "hasWon", { color: t(winner) });
  const proofs = winner ? [] : Object.values(verdict?.proofs ?? {});
  const excuse = isRunning ? t("staysOut") : isReviewing ? t("afterReview") : undefined;
  const comment = study.comments[placeOf(line, shown)] ?? "";
  const properties = propertiesAt(study, shown);
  const name = properties.flatMap((it) => (it.name === "N" ? it.values : [])).join(" · ");
  const stones = stonesOf(moves);
  const show = (to: Line): void => store.set(visit(store.value, to));
  return (
    <div class="workbench">
      <div class="workbench-board">
        <Board
          {...{ size, stones }}
          moves={moves.slice(setup)}
          turn={colorOfMove(shown)}
          label={t("board")}
          numbers={useStore(showsNumbers)}
          forbidden={proofs.filter((it) => it.foul).map((it) => it.point)}
          line={verdict?.five?.line}
          canPlace={(point) =>
            !isAsking &&
            !winner &&
            !moves.includes(point) &&
            !!(shown % 2 || !verdict?.forbidden[point])
          }
          onPoint={(point) => (isAsking ? ask(moves.includes(point) ? "" : point) : play(point))}
        >
          {proofs.map(
            (it) =>
              !it.foul &&
              !proof && <circle class="lookalike" r={0.17} transform={atPoint(it.point, size)} />,
          )}
          {proof ?? advice}
          {!proof && <Markup {...{ size, stones, properties }} />}
        </Board>
      </div>
      <div class="workbench-side">
        {children}
        <ImportNotes study={study} onChange={(to) => store.set(to)} />
        {(question ?? isAsking) && (
          <div class="panel workbench-referee">
            {question ? (
              <Explanation
                {...question}
                onDraw={drawProof}
                onClose={foul ? undefined : () => ask()}
              />
            ) : (
              <p class="muted">{t("askHint")}</p>
            )}
          </div>
        )}
        {game && (
          <section class="panel review" aria-label={t("review")}>
            {review.error ? (
              <>
                <Failure {...review} />
                <LaterMoves game={game} setup={setup} error={review.error} onSkip={skip} />
              </>
            ) : (
              <Review
                {...{ game, judged, setup }}
                withheld={review.answer?.withheld ?? 0}
                shown={Math.min(shown, reviewed)}
                isDone={!isReviewing}
                onVisit={show}
              />
            )}
          </section>
        )}
        <Engine
          position={position}
          isOn={usesEngine}
          {...{ ending, excuse }}
          onPlay={(next) => show([...moves, ...next])}
          onDraw={drawAdvice}
        />
        <div class="panel workbench-moves">
          <MoveList
            shown={shown - setup}
            moves={line.slice(setup)}
            colorOf={(i) => colorOfMove(setup + i)}
            onShow={(count) => store.set({ ...store.value, shown: setup + count })}
            note={(i) => (
              <>
                {setup + i < reviewed && (
                  <MarkSign move={judged.find((it) => it.number === setup + i + 1)} />
                )}
                <RecordedSigns study={study} count={setup + i + 1} />
              </>
            )}
          />
          {name && <strong class="study-name">{name}</strong>}
          <textarea
            class="study-comment"
            rows={comment ? 3 : 1}
            aria-label={t("comment")}
            placeholder={t("comment")}
            value={comment}
            onInput={(event) => store.set(withComment(store.value, event.currentTarget.value))}
          />
          <Variations study={study} onChange={(to) => store.set(to)} />
          <Tools {...{ store, isAsking, setAsking }} isOver={!!winner} />
          {proofs.length > 0 && (
            <p class="row wrap">
              <small>{t("explain")}</small>
              {proofs.map((it) => (
                <button class={it.foul ? "small danger" : "small"} onClick={() => ask(it.point)}>
                  {it.point}
                </button>
              ))}
            </p>
          )}
        </div>
        {!isRunning && !finished && line.length > Math.max(reviewed, setup, 1) && (
          <button
            class="start-review"
            onClick={() => {
              skip(undefined);
              setGame(line);
            }}
          >
            {t("startReview")}
          </button>
        )}
        {!isRunning && !winner && <PlayFromHere {...position} />}
        <About study={study} />
        {footer}
      </div>
    </div>
  );
}
