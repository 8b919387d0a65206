import { useEffect, useState } from "preact/hooks";
import { FlatGrid } from "../crossword/grid/FlatGrid";
import type { Square } from "../crossword/grid/signs";
import { BLOCK } from "../crossword/grid/strip";
import { clueOf, labelOf, listsOf, titleOf } from "../crossword/wording";
import { listen, send } from "../net/link";
import type { Schemas, ServerMessage } from "../net/types";
import { Absence, Frame } from "./Frame";
import { t } from "./messages";

type Outline = Schemas["CrosswordOutline"];

const RETRY_MS = 2000;
const FILLED = "*";
/** For the footer, and for a few clues. */
const RESERVED_PIXELS = 220;

/** By `watch`, since a subscription would bring the solvers' letters. */
function useOutline(room: string): Outline | undefined {
  const [outline, setOutline] = useState<Outline>();
  useEffect(() => {
    let timer = 0;
    const ask = (): void => send({ op: "watch", room });
    function message(news: ServerMessage): void {
      if (news.op === "error") timer = window.setTimeout(ask, RETRY_MS);
      if (news.op !== "notice") return;
      if (news.type === "outline") setOutline(news);
      if (news.type === "filled") setOutline((old) => old && { ...old, ...news });
    }
    const stop = listen({ opened: ask, message });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [room]);
  return outline;
}

function squareOf(mark: string): Square {
  if (mark === FILLED) return { letter: "•", tint: "var(--accent)" };
  return { letter: mark === BLOCK ? BLOCK : "" };
}

function Clues({ outline }: { outline: Outline }) {
  return (
    <div class="embed-clues">
      {listsOf(outline.entries).map(([heading, entries]) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <ul lang={outline.language}>
            {entries.map((entry) => (
              <li>
                <b>{labelOf(entry)}</b> <bdi>{clueOf(entry)}</bdi>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function PuzzleEmbed({ id }: { id: string }) {
  const outline = useOutline(id);
  if (!outline) return <Absence />;
  const marks = [...outline.rows.join("")];
  const filled = marks.filter((mark) => mark === FILLED).length;
  const open = marks.filter((mark) => mark !== BLOCK).length;
  const progress = outline.solved ? t("solved") : t("filled", { filled, open });
  return (
    <Frame title={titleOf(outline)} facts={[progress, outline.byline].filter(Boolean).join(" · ")}>
      <div class="embed-puzzle" tabIndex={0}>
        <FlatGrid
          strip={outline}
          squares={marks.map(squareOf)}
          entries={outline.entries}
          reservedHeight={RESERVED_PIXELS}
        />
        <Clues outline={outline} />
      </div>
    </Frame>
  );
}
