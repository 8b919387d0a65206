import { preference, Store } from "../ui/store";
import { apiUrl, get, post } from "./api";
import { connect, disconnect, revocations } from "./link";
import type { Player, Schemas } from "./types";

export type Standing = Schemas["Me"];

/** Set before any game's page is shown. */
export const me = new Store<Player | null>(null);
export const standing = new Store<Standing | null>(null);

/** A tab that closes in the middle of a change never says that it has ended. */
const LONGEST_CHANGE_MS = 20000;

/** The tabs of a browser share one cookie, so each tells the others when it changes that. */
const tabs = new BroadcastChannel(apiUrl("session"));
const tell = (news: "changing" | "changed"): void => tabs.postMessage(news);

/** By login: the server's proof that this browser has signed in before. */
const devices = preference<Record<string, string | undefined>>("devices", {});

let latestStep: Promise<unknown> = Promise.resolve();

/**
 * A change of player ends the old token before the new cookie arrives. Whoever asked who they were
 * in between would be made a guest, and that guest's cookie would replace the new one.
 */
function inTurn<T>(step: () => Promise<T>): Promise<T> {
  const result = latestStep.then(step, step);
  latestStep = result;
  return result;
}

async function identify(): Promise<void> {
  const found = await get<Standing>("me");
  if (!found.player && found.admitted) {
    found.player = (await post<Schemas["Session"]>("guests")).player;
    tell("changed");
  }
  me.set(found.player);
  standing.set(found);
  if (found.admitted && !found.banned) connect();
  else disconnect();
}

/** Finds out who this browser is, making a guest if need be. */
export function startSession(): Promise<void> {
  return inTurn(identify);
}

/** Posts something that changes who this browser is, and has every tab follow. */
export function changeSession<Answer>(path: string, body: object = {}): Promise<Answer> {
  return inTurn(async () => {
    tell("changing");
    try {
      const answer = await post<Answer>(path, body);
      await identify();
      return answer;
    } finally {
      tell("changed");
    }
  });
}

/** Follows the changes that other tabs and the server make. Returns the function that stops. */
export function followChanges(fail: (error: unknown) => void): () => void {
  const follow = (): void => void startSession().catch(fail);
  let endWaiting: (() => void)[] = [];
  tabs.onmessage = ({ data }) => {
    if (data === "changing") {
      const ended = new Promise<void>((resolve) => {
        endWaiting.push(resolve);
        setTimeout(resolve, LONGEST_CHANGE_MS);
      });
      void inTurn(() => ended);
      return;
    }
    for (const end of endWaiting) end();
    endWaiting = [];
    follow();
  };
  const stop = revocations.listen(follow);
  return () => {
    tabs.onmessage = null;
    stop();
  };
}

const deviceKey = (login: string): string => login.trim().toLowerCase();

function keepDevice(login: string, { device }: { device?: string }): void {
  if (device) devices.set({ ...devices.value, [deviceKey(login)]: device });
}

export async function signIn(login: string, password: string): Promise<void> {
  const device = devices.value[deviceKey(login)];
  keepDevice(login, await changeSession("sessions", { login, password, device }));
}

/** A recovery code that the server has just given, until its owner says that it is saved. */
export const unsavedCode = new Store<{ login: string; recovery_code: string } | null>(null);

function keepAccount(account: Schemas["SavedAccount"]): void {
  keepDevice(account.login, account);
  unsavedCode.set(account);
}

/** Makes the account, or changes its password. */
export async function saveAccount(login: string, password: string, current: string): Promise<void> {
  keepAccount(await changeSession("account", { login, password, current_password: current }));
}

/** It signs nobody in. */
export async function resetPassword(code: string, password: string): Promise<void> {
  keepAccount(await post("account/reset", { code, password }));
}

/** Uses an invitation, or a code from `gridhall admin`. */
export async function redeemCode(code: string): Promise<void> {
  await changeSession(me.value ? "me/code" : "guests", { code: code.trim() });
}
