/** Turns WordNet's definitions into clues, marked for inflection as inflect.ts describes. */
import { capitalized, plural } from "./inflect";
import { leakIn } from "./leaks";
import { offenceIn } from "./offensive";
import { wordLevels } from "./scowl";
import { LONGEST_CLUE } from "./table";
import { canBe, type Meaning, meaningOf, type Part, PARTS, type Sense, sensesOf } from "./wordnet";

export interface Derived {
  clue: string;
  /** The marked clue for the word's inflections: `clue` itself, or else a synonym. */
  pattern: string;
  /** How often WordNet's tagged texts use the sense. */
  uses: number;
  /** A clue for a lesser sense makes the answer harder. */
  isMainSense: boolean;
}

const SENSES_TRIED = 3;

function offsetsOf(nouns: string): Set<number> {
  return new Set(
    nouns.split(/,\s+/).flatMap((noun) => sensesOf(noun, "noun").map((s) => s.offset)),
  );
}

const BARRED_USAGES = offsetsOf(`obscenity, ethnic slur, disparagement, trademark, trade name,
  archaism, acronym, abbreviation, street name, slang`);
const TECHNICAL_TOPICS = offsetsOf(`law, mathematics, physics, chemistry, biology, botany, zoology,
  anatomy, physiology, pathology, medicine, linguistics, logic, statistics, computer science,
  genetics, biochemistry, psychiatry, psychoanalysis, philosophy, theology, electronics, phonetics`);
const JARGON =
  /\b(genus|genera|subfamily|phylum|trade ?name|trademark|offensive|derogatory|obscene|vulgar|disparaging|slang|archaic|obsolete|pejorative|terms? for|used (of|as an? intens|to express|in comb)|e\.g|i\.e)|[=`^*|<>()]|\d{3}/;

/** The words that end the head of a noun phrase. */
const AFTER_HEAD =
  / (?:of|in|on|at|to|for|from|with|without|by|as|about|between|into|over|under|around|against|through|where|used|made|having|consisting|containing|worn)\b|$/;

/** Whether it is slang, a slur, a trademark or the like. */
export function hasBarredUsage(meaning: Meaning): boolean {
  return meaning.usages.some((usage) => BARRED_USAGES.has(usage));
}

function isPlain(word: string, meaning: Meaning): boolean {
  if (meaning.isName || !meaning.words.includes(word)) return false;
  return !meaning.topics.some((topic) => TECHNICAL_TOPICS.has(topic));
}

function isFair(clue: string, word: string): boolean {
  if (clue.length < 4 || clue.length > LONGEST_CLUE || JARGON.test(clue)) return false;
  const rare = clue.match(/\b[a-z]{6,}/g)?.some((part) => !wordLevels.has(part));
  return !rare && !leakIn(clue, word) && !offenceIn(clue);
}

function clausesOf(definition: string): string[] {
  const clauses = definition
    .replace(/ ?\([^()]*\)/g, "")
    .replace(/\ban (?=[bcdfgj-npqrstv-z][aeiou])/g, "a ") // WordNet has "send an bill to"
    .replace(/^of \w+( or \w+)?; /, "")
    .split(/[;:]| ?-- ?/, 2);
  return clauses
    .map((clause) => clause.replace(/,? (especially|usually|typically|often|e\.g\.) .{25,}/, ""))
    .map((clause) => clause.trim().replace(/[ ,.]+$/, ""))
    .filter((clause) => !/^(especially|usually|often|sometimes|used|as|or|and|also)\b/.test(clause))
    .filter((clause) => !/\b(a|an|the|and|or|is|are)$/.test(clause));
}

/** "Cut or tear" becomes "Cut^ or tear^". Where a later verb may be missed, nothing is marked. */
function markVerbs(clause: string): string {
  const match = /^([a-z]+)(?: (or|and) ([a-z]+))?( .*|$)/.exec(clause);
  const [, first = "", joint, second = "", rest = ""] = match ?? [];
  if (!canBe(first, "verb") || /,| (or|and|oneself|one's|yourself|your)\b/.test(rest))
    return clause;
  if (!joint) return `${first}^${rest}`;
  return canBe(second, "verb") ? `${first}^ ${joint} ${second}^${rest}` : clause;
}

/** "A tool for digging" becomes "tool* for digging". */
function markNoun(clause: string): string {
  const agent = /^(?:a person|someone|one) who ([a-z]+s)\b((?:(?! (?:or|and|is|his|her)\b)[^,])*)$/;
  if (agent.test(clause)) return clause.replace(/^(a person|someone|one)/, "one");
  if (!/^an? /.test(clause)) return clause;
  const phrase = clause.replace(/^an? /, "");
  const end = phrase.search(AFTER_HEAD);
  const words = phrase.slice(0, end).split(" ");
  const head = words.at(-1) ?? "";
  const isSimple =
    words.length <= 3 &&
    words.slice(0, -1).every((word) => canBe(word, "adj")) &&
    !/ (or|and) an? |,| (its?|itself|that|who|which|is)\b/.test(phrase);
  if (!isSimple || !canBe(head, "noun") || !plural(head)) return phrase;
  return `${phrase.slice(0, end)}*${phrase.slice(end)}`;
}

function marked(clause: string, part: Part): string {
  if (part === "verb") return markVerbs(clause.replace(/^to /, ""));
  return part === "noun" ? markNoun(clause) : clause;
}

/** A familiar word whose own first sense is this one, marked. */
function synonymOf(word: string, sense: Sense, meaning: Meaning): string | undefined {
  const synonym = meaning.words.find(
    (other) =>
      (wordLevels.get(other) ?? 4) <= 3 &&
      other.slice(0, 3) !== word.slice(0, 3) &&
      other.slice(-5) !== word.slice(-5) &&
      sensesOf(other, sense.part)[0]?.offset === sense.offset &&
      isFair(other, word),
  );
  return synonym && synonym + { noun: "*", verb: "^", adj: "", adv: "" }[sense.part];
}

/** A definition such as "Very great" needs an example to pin it down. */
function withExample(clause: string, word: string, meaning: Meaning): string {
  for (const example of meaning.examples) {
    const parts = ` ${example} `.split(` ${word} `);
    const clue = `${clause}, as in "${parts.join(" ___ ").trim()}"`;
    if (parts.length === 2 && isFair(clue, word)) return clue;
  }
  return clause;
}

function clueFor(word: string, sense: Sense, meaning: Meaning): string | undefined {
  const [first, second] = clausesOf(meaning.definition);
  if (first && isFair(first, word)) {
    const isModifier = sense.part === "adj" || sense.part === "adv";
    return isModifier ? withExample(first, word, meaning) : marked(first, sense.part);
  }
  const synonym = synonymOf(word, sense, meaning);
  if (synonym) return synonym;
  // A noun's second clause is mostly an aside ("found in Asia"), not a definition.
  const restates = second && sense.part !== "noun" && isFair(second, word);
  return restates ? marked(second, sense.part) : undefined;
}

/** The best clue for each part of speech that `word` commonly is, the most frequent first. */
export function deriveClues(word: string): Derived[] {
  // Where the tagged texts say nothing, the part of speech with the most senses is the usual one.
  const byPart = PARTS.map((part) => sensesOf(word, part)).sort((a, b) => b.length - a.length);
  const mostUses = Math.max(...byPart.map((senses) => senses[0]?.uses ?? 0));
  const derived: Derived[] = [];
  for (const senses of byPart) {
    for (const sense of senses.slice(0, SENSES_TRIED)) {
      if (sense.rank > 0 && sense.uses === 0 && (mostUses > 0 || sense.rank > 1)) break;
      const meaning = meaningOf(sense);
      if (hasBarredUsage(meaning)) break;
      if (offenceIn(meaning.definition)) break;
      const clue = isPlain(word, meaning) ? clueFor(word, sense, meaning) : undefined;
      if (!clue) continue;
      // WordNet orders untagged senses arbitrarily, so the first of many is only a guess.
      const isGuess = sense.uses === 0 && (sense.rank > 0 || senses.length > 2);
      const pattern = /[*^]/.test(clue) ? clue : (synonymOf(word, sense, meaning) ?? clue);
      derived.push({
        clue: capitalized(clue),
        pattern: capitalized(pattern),
        uses: sense.uses,
        isMainSense: sense.uses * 3 >= mostUses && !isGuess,
      });
      break;
    }
  }
  return derived.sort((a, b) => b.uses - a.uses);
}
