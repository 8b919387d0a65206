import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useTitle } from "../../app/router";
import { useRoom } from "../../net/room";
import { me } from "../../net/session";
import { Chat } from "../../ui/Chat";
import { CopyField } from "../../ui/Copy";
import { Loading } from "../../ui/Notice";
import { ShareDialog } from "../../ui/Share";
import { useStore } from "../../ui/store";
import { t as teaching } from "../assignment/messages";
import { NewAssignmentDialog } from "../assignment/NewAssignment";
import { HelpDialog } from "../band/HelpDialog";
import { DownloadDialog } from "../files/DownloadDialog";
import { UnplacedWords } from "../generate/UnplacedWords";
import { FlatGrid } from "../grid/FlatGrid";
import { rulesOf, type Way } from "../grid/strip";
import { t } from "../messages";
import { StripView } from "../strip3d/StripView";
import { titleOf } from "../wording";
import { Banner, knowsTheTwist } from "./Banner";
import { arcOf, arcsByCell, othersCells, showArcs } from "./classwork";
import { ClueBar, ClueLists } from "./Clues";
import { showCompany, useCompany } from "./company";
import { copyLinkOf } from "./CopyPage";
import { FinishDialog } from "./FinishDialog";
import { hasKeyboard, useClearOfKeyboard, useStrayLetters } from "./focus";
import { Heading } from "./Heading";
import { KeyInput } from "./KeyInput";
import { press, scriptOf } from "./keys";
import { cellOf, enter, pick, turn } from "./moves";
import { useNarration } from "./narration";
import { Preface } from "./Preface";
import { RebusDialog } from "./RebusDialog";
import { fold } from "./sheet";
import "./solve.css";
import { Solver } from "./solver";
import { slidesAlong, Toolbar, type DialogName } from "./Toolbar";

/** A longer grid needs the page's whole width, and has its clues below. */
const LONGEST_BESIDE_CLUES = 25;

interface DialogsProps {
  solver: Solver;
  name?: DialogName;
  onDialog: (name?: DialogName) => void;
}

function Dialogs({ solver, name, onDialog }: DialogsProps) {
  const onClose = (): void => onDialog(undefined);
  const { room, sheet } = solver;
  useEffect(() => {
    if (name === "help" && rulesOf(sheet).hasSeam) knowsTheTwist.set(true);
  }, [name]);
  if (name === "help") return <HelpDialog strip={sheet} onClose={onClose} />;
  if (name === "assign") return <NewAssignmentDialog sheet={sheet} onClose={onClose} />;
  if (name === "download") return <DownloadDialog sheet={sheet} onClose={onClose} />;
  if (name === "finish" || name === "results")
    return (
      <FinishDialog key={name} solver={solver} unasked={name === "finish"} onClose={onClose} />
    );
  if (name === "rebus") {
    const text = solver.squares()[cellOf(solver.cursor.value)]?.letter ?? "";
    return <RebusDialog text={text} onWrite={(typed) => solver.type([typed])} onClose={onClose} />;
  }
  if (name !== "share") return null;
  const present = room.state.value.presence.players;
  return (
    <ShareDialog room={room} view={sheet} path={`crossword/${sheet.id}`} {...{ present, onClose }}>
      <small>{t("share.hint")}</small>
      {sheet.role !== "viewer" && <CopyField label={t("share.apart")} value={copyLinkOf(sheet)} />}
      {sheet.role !== "viewer" && sheet.has_solution && (
        <button onClick={() => onDialog("assign")}>{teaching("new")}</button>
      )}
    </ShareDialog>
  );
}

function Desk({ solver }: { solver: Solver }) {
  const { sheet, puzzle, room } = solver;
  const cursor = useStore(solver.cursor);
  const slides = useStore(slidesAlong);
  const company = useCompany(solver, room.state.value.presence);
  const [dialog, setDialog] = useState<DialogName>();
  const [showsStrip, setShowsStrip] = useState(false);
  const [nudge, setNudge] = useState(0);
  const page = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const wasSolved = useRef(sheet.solved);

  const focus = (): void => input.current?.focus({ preventScroll: true });
  // On a phone, only a touch on the puzzle itself should bring up the keyboard.
  const focusQuietly = (): void => void (hasKeyboard() && focus());
  const move: Solver["move"] = (step) => {
    focus();
    solver.move(step);
  };
  useLayoutEffect(focusQuietly, [showsStrip]);
  useStrayLetters(input);
  useClearOfKeyboard(page, input, cursor);
  useNarration(solver, cursor);
  useEffect(() => {
    if (sheet.solved && !wasSolved.current) setDialog("finish");
  }, [sheet.solved]);
  // A pupil who is dealt other words is taken to them.
  const { ownWords } = solver;
  const ownEntries = sheet.classwork?.arcs[arcOf(sheet, me.value?.id) ?? -1]?.entries.join();
  useEffect(() => {
    if (ownWords && !ownWords.includes(solver.cursor.value.word)) solver.step(1);
  }, [ownEntries]);

  const squares = solver.squares();
  if (!sheet.classwork?.shared && !sheet.solved) showCompany(squares, company);
  else if (!ownWords || sheet.solved) showArcs(squares, arcsByCell(sheet), []);
  else showArcs(squares, othersCells(sheet, me.value?.id), cursor.word.path);
  const board = {
    strip: puzzle,
    entries: puzzle.words,
    cursor: cellOf(cursor),
    word: cursor.word.path,
    squares,
    nudge,
    onPick: (cell: number) => move((_, from) => pick(puzzle, from, cell)),
  };
  function onKey(event: KeyboardEvent, way?: Way): boolean {
    if (event.key === "Escape")
      page.current?.querySelector<HTMLElement>(".solve-tools :enabled")?.focus();
    else if (event.key === "?") setDialog("help");
    else if (event.key === "Insert" && rulesOf(sheet).hasTrimmings && solver.mayWrite)
      setDialog("rebus");
    else return press(solver, event, way);
    return true;
  }
  const keyInput = (flipped: boolean) => (
    <KeyInput
      typist={solver}
      inputRef={input}
      script={scriptOf(sheet)}
      isReadOnly={!solver.mayWrite}
      {...{ flipped, onKey }}
    />
  );
  return (
    <div class={puzzle.length > LONGEST_BESIDE_CLUES ? "solve long" : "solve"} ref={page}>
      <Heading solver={solver} company={company} onDialog={setDialog} />
      <div class="panel solve-board">
        <UnplacedWords unplaced={sheet.unplaced} />
        <Toolbar
          {...{ solver, showsStrip }}
          onShowStrip={setShowsStrip}
          onNudge={(columns) => setNudge(nudge + columns)}
          onDialog={setDialog}
          onDone={focusQuietly}
        />
        <ClueBar
          word={cursor.word}
          onStep={(step) => {
            focus();
            solver.step(step);
          }}
          onTurn={() => move(turn)}
        />
        {showsStrip ? (
          <StripView {...board}>{keyInput(false)}</StripView>
        ) : (
          <FlatGrid {...board} index={cursor.index} slides={slides} reservedHeight={290}>
            {keyInput}
          </FlatGrid>
        )}
        <p id="grid-hint" hidden>
          {t("grid.hint")}
        </p>
        <div role="status">
          <Banner solver={solver} squares={squares} onDialog={setDialog} />
        </div>
        <Preface sheet={sheet} />
      </div>
      <ClueLists
        {...{ puzzle, cursor, squares, company, ownWords }}
        onChoose={(word) => move((_, __, all) => enter(word, all))}
      />
      <Chat room={room} lines={sheet.chat} />
      <Dialogs solver={solver} name={dialog} onDialog={setDialog} />
    </div>
  );
}

export function SolvePage({ id, invite }: { id: string; invite: string | null }) {
  const { room, view, error } = useRoom(id, fold, invite);
  const solver = useMemo(() => view && new Solver(room, view), [room, view === undefined]);
  useTitle(view && titleOf(view));
  return solver && !error ? <Desk solver={solver} /> : <Loading error={error} />;
}
