/** Keeps a board and its study alike. An editor's changes are sent; anyone else's part the two. */
import type { Room } from "../../net/room";
import { Store } from "../../ui/store";
import { toastError } from "../../ui/toast";
import { positionOf, recordOf, visit, type Edit, type Study } from "../study/analysis/study";
import { continued, heldPart } from "../study/analysis/tree";
import { boardOf, type StudyEvent, type StudyView } from "./fold";

const TYPING_PAUSE_MS = 400;

const placeOn = (board: Study): string => positionOf(board).moves.join("");
const contentOf = (board: Study): string => JSON.stringify([recordOf(board), placeOn(board)]);

export const mayEdit = ({ role }: StudyView): boolean => role === "owner" || role === "editor";

export class StudyMirror {
  readonly board: Store<Study>;
  /** The board has gone its own way, and is neither sent nor changed until `rejoin`. */
  readonly isApart = new Store(false);
  private seen: Study;
  private unsentComment?: Edit;
  private typingTimer = 0;
  private unanswered = 0;

  constructor(
    private room: Room<StudyView, StudyEvent>,
    private view: StudyView,
  ) {
    this.board = new Store((this.seen = boardOf(view)));
  }

  /** Returns the stop. */
  start(): () => void {
    const sendComment = (): void => this.sendComment();
    const stops = [
      this.board.listen((board) => this.passOn(board)),
      this.room.state.listen(({ view }) => {
        if (!view || view === this.view) return;
        this.view = view;
        this.catchUp();
      }),
    ];
    addEventListener("beforeunload", sendComment);
    return () => {
      sendComment();
      removeEventListener("beforeunload", sendComment);
      for (const stop of stops) stop();
    };
  }

  rejoin(): void {
    this.isApart.set(false);
    this.catchUp();
  }

  /** While changes are on their way the view is behind the board, and must not undo them. */
  private catchUp(): void {
    if (this.isApart.value || this.unanswered || this.unsentComment) return;
    const shared = boardOf(this.view);
    if (contentOf(shared) === contentOf(this.seen)) return;
    const line = continued(shared.tree, heldPart(shared.tree, this.seen.line));
    this.board.set((this.seen = visit({ ...shared, line }, this.view.position)));
  }

  private passOn(board: Study): void {
    const before = this.seen;
    const edit = board.edit === before.edit ? undefined : board.edit;
    const hasMoved = placeOn(board) !== placeOn(before);
    this.seen = board;
    if ((edit ?? hasMoved) && !mayEdit(this.view)) this.isApart.set(true);
    if (this.isApart.value) return;
    if (edit?.name === "comment") {
      this.unsentComment = edit;
      clearTimeout(this.typingTimer);
      this.typingTimer = window.setTimeout(() => this.sendComment(), TYPING_PAUSE_MS);
      return;
    }
    this.sendComment();
    if (edit) this.send(edit);
    if (hasMoved) this.send({ name: "show", moves: positionOf(board).moves });
  }

  private sendComment(): void {
    if (this.unsentComment) this.send(this.unsentComment);
    this.unsentComment = undefined;
  }

  /** A change that is refused stays on the board, from which it can be saved elsewhere. */
  private send({ name, ...args }: Edit | { name: "show"; moves: readonly string[] }): void {
    this.unanswered++;
    void this.room
      .command(name, args)
      .catch((error: unknown) => {
        this.isApart.set(true);
        toastError(error);
      })
      .finally(() => {
        this.unanswered--;
        this.catchUp();
      });
  }
}
