import { useEffect, useMemo } from "preact/hooks";
import { place } from "../app/router";
import { Store, useStore } from "../ui/store";
import { toastError } from "../ui/toast";
import { ApiError } from "./api";
import { listen, send, sendCommand } from "./link";
import { advance, type Fold } from "./replica";
import type { Player, RoomEvent, RoomView, Schemas, ServerMessage } from "./types";

const RETRY_MS = 2000;
const LASTING_ERRORS = ["not_found", "deleted", "private_room", "room_damaged"];

export interface Command {
  name: string;
  args: object;
}

export interface RoomState<View> {
  /** Undefined until it has loaded. */
  view?: View;
  error?: ApiError;
  /** Sent and not yet answered, oldest first. */
  pending: Command[];
  presence: { count: number; players: Player[] };
}

/** What a page may listen for, by `op`. */
interface Heard<Event> {
  event: Event;
  signal: Schemas["ServerMessageSignal"];
  notice: Schemas["RoomNotice"];
}

/** A live copy of one room. A page has at most one for each room. */
export class Room<View extends RoomView = RoomView, Event extends RoomEvent = RoomEvent> {
  readonly state = new Store<RoomState<View>>({ pending: [], presence: { count: 0, players: [] } });
  private awaitsView = true;
  private retryTimer = 0;

  constructor(
    readonly id: string,
    private fold: Fold<View, Event>,
    private viewer?: string,
  ) {}

  /** Rejects with an ApiError. Its events have been folded by the time it resolves. */
  async command<Result = unknown>(name: string, args: object = {}): Promise<Result> {
    const command = { name, args };
    this.update({ pending: [...this.state.value.pending, command] });
    try {
      return await sendCommand<Result>(this.id, name, args);
    } finally {
      this.update({ pending: this.state.value.pending.filter((each) => each !== command) });
    }
  }

  /** A command whose refusal is shown as a toast. */
  act(name: string, args: object = {}): void {
    this.command(name, args).catch(toastError);
  }

  /** Tells the others here something that is not kept, such as a cursor's place. */
  signal(data: Record<string, unknown>): void {
    send({ op: "signal", room: this.id, data });
  }

  /** Hears this room's messages of one `op`. Returns the stop. */
  on<Op extends keyof Heard<Event>>(
    op: Op,
    handle: (message: Heard<Event>[Op]) => void,
  ): () => void {
    return listen({
      message: (message) =>
        this.isFor(message) && message.op === op && handle(message as Heard<Event>[Op]),
    });
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    const stop = listen({
      opened: () => this.subscribe(),
      message: (message) => this.isFor(message) && this.receive(message),
    });
    return () => {
      stop();
      clearTimeout(this.retryTimer);
      send({ op: "unsubscribe", room: this.id });
    };
  }

  refresh(): void {
    this.awaitsView = true;
    this.subscribe();
  }

  private isFor(message: ServerMessage): boolean {
    return "room" in message && message.room === this.id;
  }

  private update(change: Partial<RoomState<View>>): void {
    this.state.set({ ...this.state.value, ...change });
  }

  private subscribe(): void {
    const after = this.awaitsView ? undefined : this.state.value.view?.seq;
    send({ op: "subscribe", room: this.id, presence: true, after });
  }

  private receive(message: ServerMessage): void {
    if (message.op === "state") {
      this.awaitsView = false;
      this.update({ view: message.state as RoomView as View, error: undefined });
    } else if (message.op === "event") {
      this.receiveEvent(message as RoomEvent as Event);
    } else if (message.op === "notice") {
      this.receiveNotice(message);
    } else if (message.op === "presence") {
      this.update({ presence: message });
    } else if (message.op === "error") {
      const error = new ApiError(message.error, place.value.path[0]);
      if (LASTING_ERRORS.includes(error.code)) this.update({ error });
      else this.retryTimer = window.setTimeout(() => this.refresh(), RETRY_MS);
    }
  }

  /** No event tells of an outage, during which the clocks stood still. */
  private receiveNotice(notice: Schemas["ServerMessageNotice"]): void {
    const { view } = this.state.value;
    if (view && notice.type === "clocks")
      this.update({ view: { ...view, times: notice.times, away: notice.away } });
  }

  private receiveEvent(event: Event): void {
    const { view } = this.state.value;
    if (!view || this.awaitsView) return;
    const next = advance(view, event, this.fold, this.viewer);
    if (next === "refresh") this.refresh();
    else if (next === "gap") this.subscribe();
    else this.update({ view: next });
  }
}

/**
 * Follows a room while the component is shown. An `invite` is used first, to gain its role. Given
 * the `viewer`'s id, it needs no fresh view when someone else's role changes.
 */
export function useRoom<View extends RoomView, Event extends RoomEvent>(
  id: string,
  fold: Fold<View, Event>,
  invite?: string | null,
  viewer?: string,
): RoomState<View> & { room: Room<View, Event> } {
  const room = useMemo(() => new Room(id, fold, viewer), [id]);
  useEffect(() => {
    if (invite) room.act("enter", { invite });
    const entered = invite ? room.state.listen(start) : undefined;
    let stop: (() => void) | undefined;
    function start(): void {
      entered?.();
      stop = room.follow();
    }
    if (!invite) start();
    return () => {
      entered?.();
      stop?.();
    };
  }, [room]);
  return { ...useStore(room.state), room };
}
