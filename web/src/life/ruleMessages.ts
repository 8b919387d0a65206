/** The words for rule files, states and marks. */
import { catalogue, language } from "../i18n";
import type { Geometry } from "./types";

export const t = catalogue(
  {
    palette: "State to draw with",
    state: "State {n}",
    namedState: "{n}: {name}",
    markPen: "Mark",
    markPenHint: "Marks cells, and leaves them live or dead",
    marking: "Marks",
    "marking.mark": "Mark the live cells",
    "marking.start": "Mark the live cells as the start",
    "marking.markTrail": "Turn the trail into marks",
    "marking.clearTrail": "Clear the trail",
    "marking.unmark": "Remove the marks",
    "marking.plain": "Keep only plain live cells",
    serverRules: "On this server",
    ruleFile: "A rule table of your own",
    chooseRuleFile: "Choose a .rule file",
    pasteRuleFile: "Or paste its text, from @RULE",
  },
  {
    palette: "绘制所用的状态",
    state: "状态 {n}",
    namedState: "{n}：{name}",
    markPen: "标记",
    markPenHint: "给细胞加上标记，不改变其生死",
    marking: "标记",
    "marking.mark": "标记活细胞",
    "marking.start": "把活细胞标为起始",
    "marking.markTrail": "把轨迹变为标记",
    "marking.clearTrail": "清除轨迹",
    "marking.unmark": "去除标记",
    "marking.plain": "只保留普通活细胞",
    serverRules: "本服务器上的规则",
    ruleFile: "自己的规则表",
    chooseRuleFile: "选择 .rule 文件",
    pasteRuleFile: "或粘贴其文本（从 @RULE 开始）",
  },
);

/** The built-in rules' names for states, without their numbers and arrows. */
const CHINESE_NAMES = new Map([
  ["on since the start", "起始存活"],
  ["trail stopper on", "止迹·存活"],
  ["trail stopper off", "止迹·死亡"],
  ["was on, trail", "曾存活，轨迹"],
  ["on, no trail", "存活，无轨迹"],
  ["on, trail", "存活，轨迹"],
  ["vanishing label", "会消失的标签"],
  ["removable label", "可移除的标签"],
  ["cycling label", "循环标签"],
  ["hidden label", "隐藏标签"],
  ["marked on", "标记·存活"],
  ["marked off", "标记·死亡"],
  ["was on", "曾存活"],
  ["on", "存活"],
  ["wall", "墙"],
  ["head", "电子头"],
  ["tail", "电子尾"],
  ["wire", "导线"],
  ["dark", "深色格"],
  ["ant on light", "浅色格上的蚂蚁"],
  ["ant on dark", "深色格上的蚂蚁"],
  ["firing", "激发"],
  ["recovering", "恢复期"],
  ["red", "红"],
  ["green", "绿"],
  ["blue", "蓝"],
  ["yellow", "黄"],
]);

/** A name that is not one of ours is a rule file's own text, and stays as it is. */
function inChinese(name: string): string {
  const [detail = ""] = / [\d↑→↓←]/.exec(name) ?? [];
  const known = CHINESE_NAMES.get(name.replace(detail, ""));
  return known ? known + detail : name;
}

export function stateName({ palette }: Geometry, n: number): string {
  const name = palette[n]?.name;
  if (!name) return t("state", { n });
  return t("namedState", { n, name: language.value === "zh" ? inChinese(name) : name });
}
