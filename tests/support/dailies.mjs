/** The cells of `write` that solve the daily that `args` names. A guest reveals them, as anyone could. */
export async function answersTo(server, args) {
  const guest = await server.guest();
  const { id } = await guest.post("/crosswords/daily", args);
  const { rows } = await guest.post(`/crosswords/${id}/reveal`, { scope: "puzzle" });
  return rows
    .flatMap((row, y) => [...row].map((letter, x) => ({ x, y, letter })))
    .filter(({ letter }) => letter !== "#");
}
