import { useState } from "preact/hooks";
import { navigate } from "../../app/router";
import { post } from "../../net/api";
import { me } from "../../net/session";
import type { Player, Visibility } from "../../net/types";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { markedName } from "../../ui/PlayerName";
import { VisibilityChoice } from "../../ui/Share";
import { preference } from "../../ui/store";
import { Board } from "../board/Board";
import { colorOfMove, type Color } from "../board/points";
import { t as word } from "../messages";
import type { Match, Opponent, Terms } from "../types";
import { t } from "./messages";
import { TermsFields, useMayBeRated, usualTerms } from "./TermsFields";

const OPPONENTS = ["ai", "human", "self"] as const;
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];

interface Request extends Terms {
  color: Color | "random";
  level: number;
  visibility: Visibility;
}

const lastRequests = preference<Partial<Record<Opponent, Request>>>("gomoku.requests", {});

function usualRequest(opponent: Opponent): Request {
  return {
    ...usualTerms(),
    ...(opponent !== "human" && { clock: null }),
    color: "black",
    level: 3,
    ...lastRequests.value[opponent],
    visibility: "unlisted",
  };
}

/** Posts to a route that answers with a match, and goes there. */
export async function enterMatch(path: string, body: object = {}): Promise<void> {
  navigate(`gomoku/${(await post<Match>(path, body)).id}`);
}

/** Stones to start from, which settle the rules and the board. */
export type Start = Pick<Terms, "rule" | "size"> & { position: string[] };

function seatsWith(rival: Player, color: Request["color"]): object {
  const isBlack = color === "random" ? Math.random() < 0.5 : color === "black";
  const [black, white] = isBlack ? [me.value, rival] : [rival, me.value];
  return { color: undefined, players: { black: black?.id, white: white?.id } };
}

interface NewMatchProps {
  opponent: Opponent;
  /** Starts as a seat in the lobby. */
  isPublic?: boolean;
  /** Who is challenged. */
  rival?: Player;
  start?: Start;
  onClose: () => void;
}

function titleOf({ opponent, isPublic, rival, start }: NewMatchProps): string {
  if (rival) return t("challenge", { name: markedName(rival) });
  if (start) return word("fromPosition");
  return t(isPublic ? "openSeat" : `play.${opponent}`);
}

export function NewMatch(props: NewMatchProps) {
  const { isPublic, rival, start, onClose } = props;
  const [opponent, setOpponent] = useState(props.opponent);
  const firstRequest = (against: Opponent): Request => ({
    ...usualRequest(against),
    ...((isPublic ?? rival) && { visibility: "public" }),
    ...(start && { ...start, opening: "free", color: colorOfMove(start.position.length) }),
  });
  const [request, setRequest] = useState(firstRequest(opponent));
  const mayBeRated = useMayBeRated() && opponent === "human" && !start;
  const change = (part: Partial<Request>): void => setRequest({ ...request, ...part });
  const visibilityChoice = (
    <VisibilityChoice
      value={request.visibility}
      onChange={(visibility) => change({ visibility })}
    />
  );
  function submit(): Promise<void> {
    if (!start) lastRequests.set({ ...lastRequests.value, [opponent]: request });
    return enterMatch("matches", {
      ...request,
      opponent,
      rated: mayBeRated && request.rated,
      ...(rival && seatsWith(rival, request.color)),
    });
  }
  return (
    <Dialog title={titleOf(props)} onClose={onClose}>
      <Form onSubmit={submit}>
        {start && (
          <>
            <div class="start-picture">
              <Board size={start.size} moves={start.position} bare label={word("fromPosition")} />
            </div>
            <Choice
              label={t("opponent")}
              value={opponent}
              options={OPPONENTS.map((each) => [each, t(`opponent.${each}`)])}
              hint={`${word(`rule.${start.rule}`)} · ${word("turn", { color: word(colorOfMove(start.position.length)) })}`}
              onChange={(chosen) => {
                setOpponent(chosen);
                setRequest(firstRequest(chosen));
              }}
            />
          </>
        )}
        {opponent === "ai" && (
          <Choice
            label={t("level")}
            value={request.level}
            options={LEVELS.map((level) => [level, String(level)])}
            hint={t("levelHint")}
            onChange={(level) => change({ level })}
          />
        )}
        <TermsFields
          terms={request}
          onChange={change}
          offersRated={mayBeRated}
          more={!rival && visibilityChoice}
        >
          {opponent !== "self" && (
            <Choice
              label={t("color")}
              value={request.color}
              options={[
                ["black", word("black")],
                ["random", t("random")],
                ["white", word("white")],
              ]}
              onChange={(color) => change({ color })}
            />
          )}
        </TermsFields>
        {rival && visibilityChoice}
        <button class="primary new-match-submit">
          {t(rival ? "sendChallenge" : opponent === "human" ? "create" : "start")}
        </button>
      </Form>
    </Dialog>
  );
}
