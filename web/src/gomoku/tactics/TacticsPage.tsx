import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { linkTo, navigate, useTitle } from "../../app/router";
import { formatCount } from "../../i18n";
import { Choice } from "../../ui/Choice";
import { copyText } from "../../ui/Copy";
import { Action } from "../../ui/Form";
import { Loading } from "../../ui/Notice";
import { useStore } from "../../ui/store";
import { toastError } from "../../ui/toast";
import { Board } from "../board/Board";
import { colorOfMove } from "../board/points";
import { Explanation } from "../study";
import { t as word } from "../study/analysis/messages";
import { Ghosts } from "../study/Ghosts";
import { t } from "./messages";
import { OwnProblems } from "./OwnProblems";
import { sceneOf } from "./scene";
import {
  fromTrainer,
  useWorkbook,
  wantedRule,
  type Attempt,
  type Send,
  type Workbook,
} from "./workbook";
import "./tactics.css";

const RULES = ["renju", "freestyle", "standard"] as const;

interface DeskProps {
  workbook: Workbook;
  attempt: Attempt;
  send: Send;
}

function Heading({ workbook, attempt }: DeskProps) {
  const { rating, provisional, solved, failed } = workbook.rating;
  const change = attempt.rating_change;
  return (
    <header class="row workbench-head">
      <div class="grow">
        <h1>{t("title")}</h1>
        <small>
          {t("record", { rating: `${rating}${provisional ? "?" : ""}`, solved, failed })}
        </small>
      </div>
      {change !== undefined && (
        <strong class={`rating-change digits is-${attempt.outcome}`}>
          {change < 0 ? `−${-change}` : `+${change}`}
        </strong>
      )}
    </header>
  );
}

/** Until there is a result, it says nothing that would help. */
function Origin({ attempt: { problem, outcome, is_rated } }: { attempt: Attempt }) {
  const { rule, rating, match, played = "" } = problem;
  return (
    <small>
      {`${word(rule)} · `}
      {match && <a href={`gomoku/${match}`}>{t("fromGame")}</a>}
      {match && outcome && ` · ${t("youPlayed", { point: played })}`}
      {rating && (is_rated ? t("rated", { rating }) : t("unrated"))}
    </small>
  );
}

function Afterwards({ attempt: { problem } }: { attempt: Attempt }) {
  const { id, rule, size, moves, answers = [], match } = problem;
  return (
    <div class="row wrap">
      <small class="grow">
        {!match && t("alsoWins", { n: answers.length, points: answers.join(", ") })}
      </small>
      <a
        class="button small"
        href={`gomoku/analysis?rule=${rule}&size=${size}&fouls=claim&moves=${moves.join("")}`}
      >
        {t("analyse")}
      </a>
      {!match && (
        <button class="small" onClick={() => copyText(linkTo(`gomoku/tactics?problem=${id}`))}>
          {t("link")}
        </button>
      )}
    </div>
  );
}

function Desk(props: DeskProps) {
  const { workbook, attempt, send } = props;
  const { problem, is_over } = attempt;
  const { rule, size } = problem;
  const [pending, setPending] = useState<string>();
  const [hasPutAway, putAway] = useState(false);
  const [proof, drawProof] = useState<ComponentChildren>();
  const wanted = useStore(wantedRule);
  const scene = sceneOf(hasPutAway ? { ...attempt, last: undefined } : attempt);
  const { moves, ghosts, foul, isRefuted } = scene;
  const hasOtherOwn = workbook.problems.some(({ id, solved }) => !solved && id !== problem.id);

  function answer(point: string): void {
    if (isRefuted) return putAway(true);
    if (pending || moves.includes(point)) return;
    setPending(point);
    void send("answer", { point, problem: problem.id })
      .then(() => putAway(false), toastError)
      .finally(() => setPending(undefined));
  }
  async function take(args: object): Promise<void> {
    await send("next", args);
    navigate("gomoku/tactics", { replace: true });
    scrollTo(0, 0);
  }
  const next = () => take(problem.match && hasOtherOwn ? { source: "games" } : fromTrainer());
  return (
    <div class="workbench tactics">
      <div class="workbench-board" aria-busy={Boolean(pending)}>
        <Board
          {...{ size, moves, pending }}
          label={t("board")}
          canPlace={(point) => !isRefuted && !moves.includes(point)}
          onPoint={is_over ? undefined : answer}
        >
          <Ghosts size={size} points={ghosts} colorOf={(i) => colorOfMove(moves.length + i)} />
          {proof}
        </Board>
      </div>
      <div class="workbench-side">
        <Heading {...props} />
        <section class="panel">
          <h2 class="row">
            <span class={`chip ${colorOfMove(problem.moves.length)}`} />
            {t(`goal.${problem.goal}`, { color: word(colorOfMove(problem.moves.length)) })}
          </h2>
          <Origin attempt={attempt} />
          <p class={`tactics-verdict is-${scene.tone ?? "plain"}`} role="status">
            {scene.text}
          </p>
          {foul && <Explanation {...{ rule, size, moves }} point={foul} onDraw={drawProof} />}
          <div class="row wrap">
            {scene.tone === "wrong" && (
              <button class="primary grow" onClick={() => putAway(true)}>
                {t("retry")}
              </button>
            )}
            {!is_over && (
              <Action class="grow" onClick={() => send("give_up", { problem: problem.id })}>
                {t("giveUp")}
              </Action>
            )}
            <Action class={is_over ? "primary grow" : "grow"} onClick={next}>
              {t(attempt.outcome ? "next" : "skip")}
            </Action>
            {problem.match && hasOtherOwn && (
              <Action class="grow" onClick={() => take(fromTrainer())}>
                {t("toTrainer")}
              </Action>
            )}
          </div>
          {is_over && <Afterwards attempt={attempt} />}
        </section>
        <OwnProblems workbook={workbook} onTake={(id) => take({ problem: id })} />
        <section class="panel">
          <Choice
            label={t("rule")}
            value={wanted}
            options={[["", t("anyRule")], ...RULES.map((it) => [it, word(it)] as const)]}
            onChange={(to) => wantedRule.set(to)}
            hint={t("about", { n: formatCount(workbook.trainer_problems) })}
          />
        </section>
      </div>
    </div>
  );
}

export function TacticsPage({ problem }: { problem: string | null }) {
  const { workbook, error, send } = useWorkbook(problem);
  useTitle(t("title"));
  if (!workbook?.current) return <Loading error={error} />;
  const attempt = workbook.current;
  return <Desk key={attempt.problem.id} {...{ workbook, attempt, send }} />;
}
