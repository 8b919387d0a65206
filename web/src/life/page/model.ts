import { get } from "../../net/api";
import { me } from "../../net/session";
import { Store } from "../../ui/store";
import { boxToText } from "../canvas/camera";
import { Editor } from "../canvas/editor";
import { Fitting } from "../canvas/fitting";
import { Stage } from "../canvas/stage";
import { Spotlight } from "../census/spotlight";
import type { History, World, WorldRoom } from "../types";

export type Panel = "library" | "history" | "census" | "world" | "people" | "help";
export type Sample = readonly [generation: bigint, population: number];

const FPS = 60;
const MOST_SAMPLES = 600;

/** What the parts of a world's page share. */
export class PageModel {
  readonly stage: Stage;
  readonly editor: Editor;
  readonly fitting: Fitting;
  readonly spotlight: Spotlight;
  readonly panel = new Store<Panel | undefined>(undefined);
  readonly samples = new Store<Sample[]>([]);
  private sampleGap = 1n;

  constructor(
    readonly room: WorldRoom,
    world: World,
  ) {
    this.stage = new Stage(room.id, world, FPS);
    this.editor = new Editor(room, this.stage);
    this.fitting = new Fitting(room.id, this.stage);
    this.spotlight = new Spotlight(this.stage);
    // The view must hold still under a tool.
    this.editor.uses.listen(() => this.fitting.isOn.set(false));
    this.stage.feed.live.listen((it) => it && this.sample([it.generation, Number(it.population)]));
  }

  toggle(panel: Panel): void {
    this.panel.set(this.panel.value === panel ? undefined : panel);
  }

  toggleFreeze(): void {
    const { feed } = this.stage;
    if (feed.past.value) feed.show(undefined);
    else feed.freeze();
  }

  /** A link's fragment for the place and zoom that are shown. */
  get placeHash(): string {
    const { centre, scale } = this.stage.camera;
    return `#x=${centre.x}&y=${centre.y}&scale=${Number(scale.toPrecision(4))}`;
  }

  /** The API's fields for the moment that is shown, and for the place if a person chose it. */
  get inView(): Record<string, string> {
    const { camera, feed, handMoves } = this.stage;
    const { generation, seq } = feed.past.value ?? {};
    const isChosen = handMoves.value > 0 && !this.fitting.isOn.value;
    return {
      ...(isChosen && boxToText(camera.visibleBox())),
      ...(generation !== undefined && { generation }),
      ...(seq !== undefined && { seq: String(seq) }),
    };
  }

  /** False if `hash` names no place. */
  goTo(hash: URLSearchParams): boolean {
    if (!this.stage.camera.goTo(hash)) return false;
    this.stage.moved();
    return true;
  }

  /** Also starts the chart with the generations from before the page was opened. */
  async loadHistory(): Promise<History> {
    const history = await get<History>(`worlds/${this.room.id}/history`);
    if (history.contributors.some(({ id }) => id === me.value?.id)) this.editor.hasEdits.set(true);
    const first = this.samples.value[0]?.[0];
    const earlier = history.kept
      .map(({ generation, population }): Sample => [BigInt(generation), Number(population)])
      .filter(([generation]) => first === undefined || generation < first);
    this.samples.set([...earlier, ...this.samples.value]);
    return history;
  }

  /** The newest sample is replaced until it is a gap beyond the one before; gaps double as needed. */
  private sample(latest: Sample): void {
    let samples = this.samples.value.filter(([generation]) => generation < latest[0]);
    const [before, last] = [samples.at(-2), samples.at(-1)];
    if (before && last && last[0] - before[0] < this.sampleGap) samples.pop();
    if (samples.length >= MOST_SAMPLES) {
      samples = samples.filter((_, i) => i % 2 === 0);
      this.sampleGap *= 2n;
    }
    this.samples.set([...samples, latest]);
  }
}
