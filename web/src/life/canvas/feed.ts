/** Keeps a picture of the part of a world that is looked at: live, frozen, or from the past. */
import { request } from "../../net/api";
import { listen, send } from "../../net/link";

import { Store } from "../../ui/store";
import { applyFrame, roomOfFrame, type Picture } from "../frames";
import type { Description } from "../types";
import { boxToText, type Box } from "./camera";

const LEAST_INTERVAL_MS = 60;
const PAST_INTERVAL_MS = 200;

/** A moment of the world's history, or with `without` how it would be but for one player. */
export interface Past {
  generation?: string;
  seq?: number;
  without?: string;
}

export function queryOf(values: object): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export class Feed {
  readonly picture = new Store<Picture | undefined>(undefined);
  /** The last live picture, on which the server's next frame builds. */
  readonly live = new Store<Picture | undefined>(undefined);
  readonly past = new Store<Past | undefined>(undefined);
  readonly pastState = new Store<"shown" | "loading" | Error>("shown");
  /** A frozen view shows the past, if it is moved. */
  readonly isFrozen = new Store(false);

  private wanted?: { box: Box; zoom: number; tiles: string };
  private asked = "";
  private timer = 0;
  private isFetching = false;
  private isOnScreen = true;

  constructor(
    private room: string,
    private fps: number,
  ) {}

  /** Returns the function that stops it. */
  start(): () => void {
    const stopListening = listen({
      opened: () => this.askAnew(),
      frame: (bytes) => roomOfFrame(bytes) === this.room && this.receive(bytes),
      // An error ends the watch; the subscription comes back by itself, and this follows it.
      message: (it) => it.op === "state" && it.room === this.room && this.askAnew(),
    });
    const ask = (): void => this.ask();
    document.addEventListener("visibilitychange", ask);
    return () => {
      stopListening();
      document.removeEventListener("visibilitychange", ask);
      clearTimeout(this.timer);
      this.wanted = undefined;
      send({ op: "unwatch", room: this.room });
    };
  }

  look(box: Box, zoom: number): void {
    const shift = BigInt(zoom + 6);
    const edges = [box.x, box.y, box.x + box.width - 1n, box.y + box.height - 1n];
    this.wanted = { box, zoom, tiles: [zoom, ...edges.map((edge) => edge >> shift)].join() };
    if (!this.timer) this.ask();
  }

  setOnScreen(isOnScreen: boolean): void {
    this.isOnScreen = isOnScreen;
    this.ask();
  }

  show(past: Past | undefined): void {
    this.isFrozen.set(false);
    this.past.set(past);
    this.pastState.set(past ? "loading" : "shown");
    this.asked = "";
    if (!past || !this.timer) this.ask();
  }

  freeze(): void {
    const generation = this.picture.value?.generation.toString();
    this.past.set({ generation });
    this.isFrozen.set(true);
    this.asked = this.request();
    send({ op: "unwatch", room: this.room });
  }

  /** Of the moment that is shown, or undefined if that is the present. */
  async describePast(): Promise<Description | undefined> {
    const past = this.past.value;
    if (!past) return undefined;
    const known = this.pastState.value === "shown" ? this.picture.value?.description : undefined;
    return known ?? (await this.fetchFrame(past, { x: 0, y: 0, width: 1, height: 1 })).description;
  }

  private async fetchFrame(past: Past, viewport: object): Promise<Picture> {
    const query = queryOf({ ...past, ...viewport, describe: 1 });
    const bytes = await request(`worlds/${this.room}/frame?${query}`, {}, (it) => it.arrayBuffer());
    return applyFrame(undefined, bytes);
  }

  private askAnew(): void {
    if (!this.past.value) this.asked = "";
    this.ask();
  }

  private request(): string {
    if (this.past.value) return `${queryOf(this.past.value)} ${this.wanted?.tiles}`;
    return document.hidden || !this.isOnScreen ? "none" : (this.wanted?.tiles ?? "");
  }

  private ask(): void {
    const [past, request] = [this.past.value, this.request()];
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.wanted || request === this.asked || (past && this.isFetching)) return;
    this.asked = request;
    const viewport = { ...boxToText(this.wanted.box), zoom: this.wanted.zoom };
    if (past || request === "none") send({ op: "unwatch", room: this.room });
    else send({ op: "watch", room: this.room, ...viewport, fps: this.fps });
    if (past) void this.fetchPast(past, viewport);
    this.timer = window.setTimeout(() => this.ask(), past ? PAST_INTERVAL_MS : LEAST_INTERVAL_MS);
  }

  private receive(bytes: ArrayBuffer): void {
    this.live.set(applyFrame(this.live.value, bytes));
    if (!this.past.value) this.picture.set(this.live.value);
  }

  private async fetchPast(past: Past, viewport: object): Promise<void> {
    this.isFetching = true;
    try {
      const picture = await this.fetchFrame(past, viewport);
      if (this.past.value) this.picture.set(picture);
      if (this.past.value === past) this.pastState.set("shown");
    } catch (error) {
      if (this.past.value === past) this.pastState.set(error as Error);
    }
    this.isFetching = false;
    if (!this.timer) this.ask();
  }
}
