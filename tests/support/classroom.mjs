// A teacher with a puzzle, and pupils to set it for.

/** `terms` are the assignment's, and `order` the puzzle's. */
export async function classroom(server, terms = {}, order = { length: 12, width: 5, seed: 7 }) {
  const teacher = await server.guest("Ms Li");
  const solution = await teacher.post("/crossword/generate", order);
  const source = await teacher.post("/crosswords", order);
  const assignment = await teacher.post("/assignments", { source: source.id, ...terms });
  const path = `/assignments/${assignment.id}`;
  /** A new pupil, whose `grid` is the path of their crossword. */
  async function join(name) {
    const pupil = await server.guest(name);
    const { crossword } = await pupil.post(`${path}/join`, { invite: assignment.invite });
    return Object.assign(pupil, { crossword, grid: `/crosswords/${crossword}` });
  }
  /** The arguments of a `write` that gets those places right. */
  const rightAt = (places) => ({
    cells: places.map(([x, y]) => ({ x, y, letter: [...solution.rows[y]][x] })),
  });
  const everywhere = solution.rows.flatMap((row, y) =>
    [...row].flatMap((letter, x) => (letter === "#" ? [] : [[x, y]])),
  );
  const results = () => teacher.get(path);
  return { teacher, solution, source, assignment, path, join, rightAt, everywhere, results };
}
