import { Caller } from "./server.mjs";

export const PASSWORD = "long enough to pass";

/** A new player with an account. */
export async function accountOf(server, login) {
  const caller = await server.guest(login);
  await caller.post("/account", { login, password: PASSWORD });
  return caller;
}

/** The player whom `manager` keeps for `external_id`. */
export async function managedBy(manager, external_id, name = external_id) {
  return new Caller(manager.server, await manager.post("/managed-players", { external_id, name }));
}

/** Posts a match for two callers. */
export function seat(host, black, white, terms = {}) {
  const players = { black: black.player.id, white: white.player.id };
  return host.post("/matches", { players, ...terms });
}
