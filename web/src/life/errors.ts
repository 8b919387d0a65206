/** The wording of the server's errors about worlds, and the labels of the fields that they name. */
import { catalogue } from "../i18n";

catalogue(
  {
    "field.rule": "Rule",
    "field.pattern": "Pattern",
    "field.pattern_base64": "Pattern",
    "field.generation": "Generation",
    "field.generations": "Generations",
    "field.speed": "Speed",
    "error.bad_rule": "{detail}",
    "error.bad_pattern": "{detail}",
    "error.bad_format": "{detail}",
    "error.bad_checkpoint": "{detail}",
    "error.memory_cap": "{detail}",
    "error.out_of_range": "{detail}",
    "error.over_budget": "{detail}",
    "error.no_frames": "{detail}",
  },
  {
    "field.rule": "规则",
    "field.pattern": "图案",
    "field.pattern_base64": "图案",
    "field.generation": "代数",
    "field.generations": "代数",
    "field.speed": "速度",
    "error.bad_rule": "无法运行这条规则，请检查写法，例如 B3/S23。",
    "error.bad_pattern": "无法读取这个图案，请检查文件或文本是否完整。",
    "error.bad_format": "这种格式只能表示两种状态，请改用 RLE 或 Macrocell。",
    "error.bad_checkpoint": "这个世界保存的历史已损坏。",
    "error.memory_cap": "这个图案所需的内存超出了上限。",
    "error.out_of_range": "超出了这个世界的范围（坐标、状态或代数）。",
    "error.over_budget": "所需的计算时间超出了上限。",
    "error.no_frames": "这里没有可以观看的画面。",
  },
  ["life", "worlds"],
);
