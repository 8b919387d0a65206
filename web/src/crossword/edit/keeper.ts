/** Saves an editor's manuscript: to this browser at every change, and to the server after a pause. */
import { ApiError, get, post, randomId } from "../../net/api";
import { Store } from "../../ui/store";
import { Editor } from "./editor";
import { contentOf, manuscriptOf, type Content, type DraftView } from "./manuscript";

const PAUSE_MS = 800;
const RETRY_MS = 4000;

/** Changes that the server has not confirmed, made on top of `revision`. */
interface Backup {
  revision: number;
  writer: string;
  content: Content;
}

function readBackup(key: string): Backup | undefined {
  try {
    const backup = JSON.parse(localStorage.getItem(key) ?? "") as Backup;
    return manuscriptOf(backup.content) && backup;
  } catch {
    return undefined;
  }
}

function writeBackup(key: string, backup: Backup | undefined): void {
  try {
    if (backup) localStorage.setItem(key, JSON.stringify(backup));
    else localStorage.removeItem(key);
  } catch {
    // Storage is blocked or full, so only the server keeps the draft.
  }
}

export class Keeper {
  readonly editor: Editor;
  readonly status = new Store<"saved" | "saving" | ApiError>("saved");
  /** A version that was saved elsewhere while this one changed. Nothing is saved until one is chosen. */
  readonly rival = new Store<DraftView | undefined>(undefined);
  /** The latest that the server has confirmed. */
  readonly view: Store<DraftView>;
  private confirmed: Content;
  private revision: number;
  private writer = randomId().slice(0, 12);
  /** The page before a refresh, whose last save may still arrive. */
  private formerWriter?: string;
  private key: string;
  private timer = 0;
  private queue = Promise.resolve();

  constructor(view: DraftView) {
    this.key = `gridhall.draft.${view.id}`;
    const backup = readBackup(this.key);
    this.editor = new Editor(manuscriptOf(backup?.content ?? view));
    this.view = new Store(view);
    this.confirmed = contentOf(manuscriptOf(view));
    this.revision = backup?.revision ?? view.revision;
    this.formerWriter = backup?.writer;
    if (backup) this.meet(view);
  }

  /** Returns the function that stops it, after a last save. */
  start(): () => void {
    const stop = this.editor.manuscript.listen(() => this.schedule(PAUSE_MS));
    const sync = (): void => void this.enqueue(() => this.sync()).catch(() => undefined);
    document.addEventListener("visibilitychange", sync);
    addEventListener("focus", sync);
    if (this.formerWriter) this.schedule(0);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", sync);
      removeEventListener("focus", sync);
      void this.flush().catch(() => clearTimeout(this.timer));
    };
  }

  /** Resolves once the server has the manuscript as it stands. */
  flush(): Promise<void> {
    return this.enqueue(() => this.save());
  }

  /** The version that is not chosen can still be had by undoing, or by redoing. */
  settle(choice: "mine" | "theirs"): void {
    const view = this.rival.value;
    if (!view) return;
    const mine = this.editor.manuscript.value;
    this.rival.set(undefined);
    this.accept(view);
    this.editor.change(() => manuscriptOf(view));
    if (choice === "mine") this.editor.change(() => mine);
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private unsaved(): Partial<Content> | undefined {
    const content = contentOf(this.editor.manuscript.value);
    const changed = (Object.keys(content) as (keyof Content)[]).filter(
      (name) => JSON.stringify(content[name]) !== JSON.stringify(this.confirmed[name]),
    );
    if (changed.includes("rows")) changed.push("entries", "rebus");
    return changed.length
      ? Object.fromEntries(changed.map((name) => [name, content[name]]))
      : undefined;
  }

  private backUp(): void {
    const content = contentOf(this.editor.manuscript.value);
    writeBackup(this.key, { revision: this.revision, writer: this.writer, content });
  }

  private schedule(delayMs: number): void {
    this.backUp();
    if (this.status.value === "saved") this.status.set("saving");
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.flush().catch(() => undefined), delayMs);
  }

  private accept(view: DraftView, confirmed = contentOf(manuscriptOf(view))): void {
    this.revision = view.revision;
    this.confirmed = confirmed;
    this.view.set(view);
  }

  /** Takes note of what the server has, while there are changes here. */
  private meet(view: DraftView): void {
    const isOwnSave =
      view.revision === this.revision + 1 && [this.writer, this.formerWriter].includes(view.writer);
    if (view.revision === this.revision || isOwnSave) this.accept(view);
    else this.rival.set(view);
  }

  private async sync(): Promise<void> {
    await this.save();
    if (document.hidden) return;
    const view = await get<DraftView>(`drafts/${this.view.value.id}`);
    if (view.revision === this.revision || this.unsaved()) return;
    this.accept(view);
    this.editor.change(() => manuscriptOf(view));
  }

  private async send(change: Partial<Content>): Promise<void> {
    const path = `drafts/${this.view.value.id}`;
    const { revision, writer } = this;
    try {
      const view = await post<DraftView>(`${path}/save`, { ...change, revision, writer });
      // The answer to a repeated request is the present view, which may be someone else's by now.
      if (view.revision !== revision && view.writer !== writer) this.rival.set(view);
      else this.accept(view, { ...this.confirmed, ...change });
    } catch (error) {
      if ((error as ApiError).code !== "stale") throw error;
      this.meet(await get<DraftView>(path));
    }
    this.backUp();
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    try {
      for (let change = this.unsaved(); change || this.rival.value; change = this.unsaved()) {
        if (!change || this.rival.value)
          throw new ApiError({ code: "rival_draft", detail: "changed elsewhere" });
        await this.send(change);
      }
    } catch (error) {
      this.status.set(error as ApiError);
      if (!this.rival.value) this.schedule(RETRY_MS);
      throw error;
    }
    if (readBackup(this.key)?.writer === this.writer) writeBackup(this.key, undefined);
    this.status.set("saved");
  }
}
