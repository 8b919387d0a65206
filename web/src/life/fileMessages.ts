/** The words for what a pattern file holds besides its cells. */
import { catalogue, language } from "../i18n";
import type { Notes } from "./types";

export const t = catalogue(
  {
    fromTheFile: "From the file",
    author: "By {name}",
    comments: "The file's comments",
    leftOut: "Not everything in the file was kept",

    stampHasNoCredits: "A stamp adds only cells. To keep the file's credits, open it as a world.",
    member: "Which file of the archive",
    firstMember: "The first pattern",
  },
  {
    fromTheFile: "文件说明",
    author: "作者：{name}",
    comments: "文件中的注释",
    leftOut: "文件中的部分内容未能保留",

    stampHasNoCredits: "图章只添加细胞。要保留文件的署名和注释，请用它新建世界。",
    member: "压缩包中的哪个文件",
    firstMember: "第一个图案",
  },
);

const LEFT_OUT_IN_CHINESE: Record<string, string> = {
  diversities: "未保留 MCell 在运行中增删细胞的设置。",
  display_settings: "未保留 MCell 的速度和调色板。",
  header_fields: "未保留文件头中 x、y 和 rule 以外的字段。",
  position: "未保留 #P 或 #R 行给出的位置。",
  more_patterns: "文本中有多个图案，只读取了第一个。",
  cut_short: "图案没有结尾的“!”，行数也少于文件头所说，末尾可能缺失。",
  long_comments: "注释太长，只保留了开头部分。",
  other_rule: "文件的规则已被另一条规则取代。",
  marks: "这条规则没有的标记已去除，活细胞保留。",
  rule_comment: "有一条注释像是规则，但未被采用。",
  text_around_code: "未保留代码标签以外的文字。",
  archive_members: "只读取了压缩包中的一个图案。",
  cell_colours: "未保留活细胞的颜色。",
  timeline: "未保留文件中录制的画面。",
  bad_bytes: "注释中无法识别的字节已被替换；指定文件的编码即可保留。",
  unused_rule_file: "这条规则不需要规则文件，该文件未被使用。",
};

export function leftOutText({ code, detail }: Notes["left_out"][number]): string {
  const chinese = language.value === "zh" ? LEFT_OUT_IN_CHINESE[code] : undefined;
  return chinese ?? `${detail.charAt(0).toUpperCase()}${detail.slice(1)}.`;
}
