export const points = (text) => text.split(" ");

/** Two people play `moves`, and the match goes on if they allow it. */
export async function played(server, moves, terms = {}) {
  const players = [await server.guest("Ann ]"), await server.guest("Bo")];
  const { id, invite } = await players[0].post("/matches", { clock: null, ...terms });
  await players[1].post(`/matches/${id}/join`, { invite });
  for (const [i, point] of moves.entries())
    await players[i % 2].post(`/matches/${id}/move`, { point });
  return { id, black: players[0], white: players[1] };
}
