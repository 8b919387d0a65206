/** The first segment of every page's path. The server answers these with the client. */
export const sections = [
  "",
  "life",
  "gomoku",
  "crossword",
  "players",
  "account",
  "admin",
  "docs",
  "tournaments",
];
