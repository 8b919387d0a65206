/** What a study says about its positions. A record lists that with its lines, and a study by place. */
import type { Line, Property, RecordLine, Variation } from "./tree";

/** Both go by `placeOf` the moves that lead to the position. */
export interface Remarks {
  comments: Readonly<Record<string, string>>;
  /** SGF's other properties, known here or not. */
  properties: Readonly<Record<string, readonly Property[]>>;
}

type Lines = RecordLine & { variations?: Variation[] };

export function placeOf(line: Line, count: number): string {
  return line.slice(0, count).join("");
}

export function remarksOf(record: Lines): Remarks {
  const comments: Record<string, string> = {};
  const properties: Record<string, Property[]> = {};
  let line: Line = [];
  for (const part of [{ ...record, after: 0 }, ...(record.variations ?? [])]) {
    line = [...line.slice(0, part.after), ...part.moves];
    for (const { after, text } of part.comments ?? []) {
      const place = placeOf(line, after);
      comments[place] = comments[place] ? `${comments[place]}\n\n${text}` : text;
    }
    for (const { after, name, values } of part.properties ?? [])
      (properties[placeOf(line, after)] ??= []).push({ name, values });
  }
  return { comments, properties };
}

/** `line` with the remarks on its positions from `first` moves on. */
function withRemarksFrom(first: number, line: Line, remarks: Remarks): RecordLine {
  const places = [...Array(line.length + 1).keys()]
    .slice(first)
    .map((after) => ({ after, place: placeOf(line, after) }));
  const comments = places
    .map(({ after, place }) => ({ after, text: remarks.comments[place] ?? "" }))
    .filter(({ text }) => text);
  const properties = places.flatMap(({ after, place }) =>
    (remarks.properties[place] ?? []).map((property) => ({ after, ...property })),
  );
  // A library has thousands of lines without any, and a request only so many values.
  return {
    moves: line,
    ...(comments.length > 0 && { comments }),
    ...(properties.length > 0 && { properties }),
  };
}

/** Gives each remark to the first line that reaches its position. */
export function withRemarks({ moves, variations = [] }: Lines, remarks: Remarks): Lines {
  let line = moves;
  return {
    ...withRemarksFrom(0, moves, remarks),
    variations: variations.map((variation) => {
      line = [...line.slice(0, variation.after), ...variation.moves];
      return { ...withRemarksFrom(variation.after + 1, line, remarks), ...variation };
    }),
  };
}

/** Drops the remarks on the position after `line`, and on all that follow it. */
export function withoutRemarks({ comments, properties }: Remarks, line: Line): Remarks {
  const within = new RegExp(`^${line.join("")}(?!\\d)`);
  const kept = <T>(all: Readonly<Record<string, T>>) =>
    Object.fromEntries(Object.entries(all).filter(([place]) => !within.test(place)));
  return { comments: kept(comments), properties: kept(properties) };
}
