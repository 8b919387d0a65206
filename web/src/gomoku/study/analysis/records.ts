/** Has the server read and write records, and words its refusals in the person's language. */
import { catalogue } from "../../../i18n";
import { ApiError, post } from "../../../net/api";
import type { Answer } from "../../../net/types";
import type { Note } from "./study";

export type Imported = Answer<"importGame">;

const ENGLISH = {
  atMove: "Move {move}: {fault}",
  atVariation: "Move {move} of variation {variation}: {fault}",
  atLine: "{fault} See line {line}.",
  overline: "an overline",
  "double-four": "a double four",
  "double-three": "a double three",
  occupied: "{text} already holds a stone.",
  off_board: "{text} is off the board. Check the board size.",
  forbidden: "{text} is forbidden to black in Renju: {foul}.",
  after_five: "{text} comes after the end, since the move before it made five.",
  after_foul:
    "{text} comes after the end, since the move before it is {foul}. Choose another rule, or let unclaimed fouls stand.",
  out_of_turn: "it is the other colour's turn.",
  not_a_point: "“{text}” is not a point.",
  pass_in_psq: "a .psq file cannot hold a pass. Use SGF.",
  board_size: "The record must give a square board of side 9 to 20.",
  too_long: "The record has too many moves or variations.",
  long_comments: "The record has too many comments, labels or other properties.",
  cut_short: "The record is cut short: a bracket is never closed.",
  syntax: "The SGF makes no sense at “{text}”.",
  move_number: "{text} is not the number of the move that follows. A move may be missing.",
  color_label: "“{text}” must label one move, or one of two lists that take turns, black first.",
  brackets:
    "“{text}” may be moves or a variation. Remove the brackets, or start a variation with its move's number.",
  position_tag: "A tag sets up a position. Give it as SGF.",
  link: "The link's “{text}” is not valid.",
  match_link: "This link names a match and holds no moves. Open it in the browser.",
  renju: "Renju",
  freestyle: "freestyle",
  standard: "standard",
  "note.rule_assumed": "The record names no rule, so it is read as {rule}.",
  "note.not_renju": "The record names no rule and is not legal Renju, so it is read as {rule}.",
  "note.renju_size": "Renju is played on 15 × 15 only, so the rule is freestyle.",
  "note.by_color": "The moves are listed by colour, and are taken from each list in turn.",
  "note.kept_as_comment": "Kept as a comment: “{text}”{more}",
  "note.left_out": "Left out: “{text}”{more}",
  "note.times": "The times of the moves are left out.",
  "note.other_games": "This is one of {text} games in the file. The others are left out.",
  "note.positions":
    "Stones that are set up in a variation or after a move start a game of their own.",
  more: ", and {n} more",
  other_game: "The SGF is of another game. Gomoku and Renju are GM[4].",
  no_such_game: "The file has no game with that number.",
  second_game: "A second game starts. Give one at a time.",
  no_moves: "No moves were found. Give text such as “h8 h9 i8”, SGF or .psq.",
};

const t = catalogue(ENGLISH, {
  atMove: "第 {move} 手：{fault}",
  atVariation: "变化 {variation} 的第 {move} 手：{fault}",
  atLine: "{fault}见第 {line} 行。",
  overline: "长连",
  "double-four": "四四",
  "double-three": "三三",
  occupied: "{text} 上已有棋子。",
  off_board: "{text} 在棋盘之外，请检查棋盘大小。",
  forbidden: "{text} 是黑方的{foul}禁手。",
  after_five: "上一手已经成五，对局结束，不能再下 {text}。",
  after_foul:
    "上一手是{foul}禁手，对局结束，不能再下 {text}。请改选规则，或勾选“未被指出的禁手有效”。",
  out_of_turn: "这一手应由另一方下。",
  not_a_point: "“{text}”不是有效的坐标。",
  pass_in_psq: ".psq 文件无法记录停一手，请改用 SGF。",
  board_size: "棋谱的棋盘必须是 9 至 20 路的正方形。",
  too_long: "棋谱的着法或变化太多。",
  long_comments: "棋谱的注释、标记或其他属性太多。",
  cut_short: "棋谱不完整：有括号没有闭合。",
  syntax: "SGF 在“{text}”处无法识别。",
  move_number: "{text} 不是下一手的手数，可能漏了一手。",
  color_label: "“{text}”只能标注一手棋，或黑白交替的两份着法列表之一（黑先）。",
  brackets: "无法判断“{text}”是实战着法还是变化。请去掉括号，或在变化开头写上手数。",
  position_tag: "标签中含有摆好的局面，请改用 SGF。",
  link: "链接中的“{text}”无效。",
  match_link: "这是一场对局的链接，其中没有着法。请直接在浏览器中打开。",
  renju: "连珠",
  freestyle: "无禁手",
  standard: "标准",
  "note.rule_assumed": "棋谱没有写明规则，按{rule}规则读取。",
  "note.not_renju": "棋谱没有写明规则，且不符合连珠规则，按{rule}规则读取。",
  "note.renju_size": "连珠只使用 15 路棋盘，因此按无禁手规则读取。",
  "note.by_color": "着法按颜色分别列出，已按黑白交替的顺序读取。",
  "note.kept_as_comment": "已保留为注释：“{text}”{more}",
  "note.left_out": "未导入：“{text}”{more}",
  "note.times": "未导入每手的用时。",
  "note.other_games": "文件中共有 {text} 盘棋，只导入了其中一盘。",
  "note.positions": "在变化中或落子之后摆放的棋子，另算作一盘棋。",
  more: "，另有 {n} 处",
  other_game: "这是其他棋类的 SGF。五子棋和连珠应为 GM[4]。",
  no_such_game: "文件中没有这一盘棋。",
  second_game: "出现了第二盘棋，请每次只导入一盘。",
  no_moves: "没有找到着法。请输入“h8 h9 i8”这样的文本、SGF 或 .psq。",
});

function isKnown(key: string): key is keyof typeof ENGLISH {
  return key in ENGLISH;
}

function reword(error: unknown): never {
  const facts = (error instanceof ApiError && error.problem.facts) || {};
  const { cause = "", foul = "", move, variation, line } = facts;
  if (!isKnown(cause)) throw error;
  let fault = t(cause, { ...facts, foul: isKnown(foul) ? t(foul) : foul });
  if (move) fault = t(variation ? "atVariation" : "atMove", { ...facts, fault });
  throw new Error(line ? t("atLine", { fault, line }) : fault);
}

export function noteText({ cause, detail, text, count }: Note): string {
  const key = `note.${cause}`;
  const more = count > 1 ? t("more", { n: count - 1 }) : "";
  return isKnown(key) ? t(key, { text, more, rule: isKnown(text) ? t(text) : text }) : detail;
}

export function importRecord(question: object): Promise<Imported> {
  return post<Imported>("gomoku/import", question).catch(reword);
}

export function exportRecord(question: object, signal: AbortSignal): Promise<string> {
  return post<string>("gomoku/export", question, signal).catch(reword);
}
