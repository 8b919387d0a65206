// The large things that the heavy caller sends.

let seed = 1;
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A world that never settles. */
export const CHAOS = { rule: "B34/S34:T512,512", soup: { seed: 1 } };

/** A puzzle that takes all the time that it is given. */
export const HARD_PUZZLE = {
  length: 40,
  width: 15,
  style: "full",
  seam_words: 15,
  difficulty: "easy",
};

/** A macrocell file of about 0.5 MB, whose few leaves make many different tiles. */
export function mosaic() {
  const leaf = () => times(8, () => `${times(8, () => ".*"[below(2)]).join("")}$`).join("");
  const counts = [64, 256, 18000, 4096, 1024, 256, 64, 16, 4, 1];
  const lines = ["[M2]", ...times(counts[0], leaf)];
  for (let level = 1, first = 1; level < counts.length; first += counts[level++ - 1]) {
    const child = (n) => first + (level > 2 ? n % counts[level - 1] : below(counts[level - 1]));
    for (let node = 0; node < counts[level]; node++)
      lines.push([level + 3, ...times(4, (i) => child(node * 4 + i))].join(" "));
  }
  return `${lines.join("\n")}\n`;
}

/** RLE of 1 MB. */
export const noise = () =>
  `${times(1000, () => times(1000, () => "bo"[below(2)]).join("")).join("$")}!`;

export const block = (top, cells = 100000) =>
  times(cells, (i) => [i % 400, top + Math.floor(i / 400)]);

/** A Gomoku library of about 32,000 moves, each a variation of its own. */
export function library() {
  const points = times(225, (i) => `${"abcdefghijklmno"[i % 15]}${1 + Math.floor(i / 15)}`);
  const [first, ...rest] = points;
  const variations = rest
    .slice(0, 143)
    .flatMap((second) => [
      { after: 1, moves: [second] },
      ...rest.filter((third) => third !== second).map((third) => ({ after: 2, moves: [third] })),
    ]);
  // A variation replaces a move, so each second move brings its first answer with it.
  for (let i = variations.length - 224; i >= 0; i -= 224)
    variations[i].moves.push(...variations.splice(i + 1, 1)[0].moves);
  return { rule: "freestyle", moves: [first, rest.at(-1)], variations };
}
