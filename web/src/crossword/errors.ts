/** The wording of the server's errors about crosswords, and the labels of the fields that they name. */
import { catalogue } from "../i18n";

catalogue(
  {
    "field.length": "Length",
    "field.width": "Width",
    "field.words": "Words",
    "field.seed": "Seed",
    "field.author": "Author",
    "field.date": "Date",
    "error.bad_grid": "{detail}",
    "error.bad_ipuz": "{detail}",
    "error.cannot_generate": "{detail}",
    "error.job_exists": "{detail}",
    "error.no_entry": "{detail}",
    "error.stale": "{detail}",
    "error.unfinished": "{detail}",
    "error.unsolved": "{detail}",
  },
  {
    "field.length": "长度",
    "field.width": "宽度",
    "field.words": "词表",
    "field.seed": "种子",
    "field.author": "作者",
    "field.date": "日期",
    "error.bad_grid": "网格无效：每行的格数必须相同，每格只能是空格、黑格或一个字。",
    "error.bad_ipuz": "无法把这个文件读作 ipuz 填字。",
    "error.cannot_generate": "无法按这些设置生成谜题，请放宽要求后重试。",
    "error.job_exists": "这项任务已经在进行。",
    "error.no_entry": "没有词条沿这个方向经过此格。",
    "error.stale": "这份草稿已在别处保存了更新的版本。",
    "error.unfinished": "谜题尚未完成，请先解决列出的问题。",
    "error.unsolved": "谜题解开之前，只有作者能看到答案。",
  },
  ["crossword", "crosswords", "drafts", "assignments"],
);
