// Small files of other programs' kinds, with made-up words.

const circled = (cell) => ({ cell, style: { shapebg: "circle" } });

/** Flat, with a rebus, a digit and circles. */
export const REBUS = {
  version: "http://ipuz.org/v2",
  kind: ["http://ipuz.org/crossword#1"],
  title: "Caf&eacute; mini",
  author: "A. Setter",
  copyright: "&copy; Nobody",
  intro: "One cell holds <i>more</i> than a letter.",
  dimensions: { width: 3, height: 3 },
  puzzle: [
    [circled(1), 0, 2],
    [0, "#", 0],
    [3, 0, circled(0)],
  ],
  solution: [
    ["HEART", "H", "S"],
    ["E", "#", "O"],
    ["N", "4", "S"],
  ],
  clues: {
    Across: [
      [1, "Firesides"],
      [3, "A code"],
    ],
    Down: [
      [1, "Cheer up"],
      [2, "Call for help"],
    ],
  },
};

/** Flat, with bars, a shaded cell and a given letter. */
export const BARRED = {
  dimensions: { width: 3, height: 3 },
  puzzle: [
    [1, 0, 2],
    [3, { cell: 0, style: { barred: "TB", highlight: true } }, 0],
    [4, { cell: 0, value: "O" }, 0],
  ],
  solution: ["CAT", "AGO", "BOP"].map((row) => [...row]),
  clues: {
    Across: [
      [1, "Pet"],
      [3, "Past"],
      [4, "Jazz style"],
    ],
    Down: [
      [1, "Taxi"],
      [2, "Summit"],
    ],
  },
};

/** A variety puzzle: its words wind inward and outward. */
export const SPIRAL = {
  dimensions: { width: 2, height: 2 },
  puzzle: [
    [1, 2],
    [4, 3],
  ],
  solution: ["ST", "PO"].map((row) => [...row]),
  clues: {
    Inward: [
      {
        number: "1-4",
        clue: "Halt",
        cells: [
          [1, 1],
          [2, 1],
          [2, 2],
          [1, 2],
        ],
      },
    ],
    "Clues:Outward": [
      {
        number: "4-1",
        clue: "Pans",
        cells: [
          [1, 2],
          [2, 2],
          [2, 1],
          [1, 1],
        ],
      },
    ],
    Hidden: ["Find this one"],
  },
};
