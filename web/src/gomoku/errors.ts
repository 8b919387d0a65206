/** The wording of the server's errors about Gomoku, and the labels of the fields that they name. */
import { catalogue } from "../i18n";

catalogue(
  {
    "field.size": "Board size",
    "field.clock": "Clock",
    "field.opening": "Opening",
    "field.level": "Level",
    "field.moves": "Moves",
    "error.bad_record": "{detail}",
    "error.illegal_record": "{detail}",
    "error.between_people": "{detail}",
    "error.no_opponent": "{detail}",
    "error.not_a_player": "{detail}",
    "error.superseded": "{detail}",
  },
  {
    "field.size": "棋盘大小",
    "field.clock": "计时",
    "field.opening": "开局规则",
    "field.level": "难度",
    "field.moves": "着法",
    "error.bad_record": "无法读取这份棋谱。",
    "error.illegal_record": "这份棋谱中有不合规则的着法。",
    "error.between_people": "提示只用于与 AI 的对局。",
    "error.no_opponent": "没有人加入这场对局。",
    "error.not_a_player": "只有对局双方可以这样做。",
    "error.superseded": "已被更新的请求取代。",
  },
  ["gomoku", "matches", "tournaments"],
);
