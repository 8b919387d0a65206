import { catalogue } from "../i18n";

export const t = catalogue(
  {
    open: "Open in gridhall",
    unavailable: "This is private, or no longer here.",
    filled: "{filled} of {open} cells filled",
    solved: "Solved",
    snippet: "Embed in a page",
    "snippet.hint": "The frame is live and only for looking. It links to this page.",
    "snippet.puzzleHint":
      "The frame shows the clues and which cells are filled, but no letters. It links to this page, where the letters can be seen.",
    private: "A private room cannot be embedded, and its links show no preview.",
    png: "Picture (PNG)",
    gif: "Animation (GIF)",
    "error.picture_too_large": "That is too much to draw. Try a still picture, or a smaller part.",
  },
  {
    open: "在 gridhall 中打开",
    unavailable: "此内容未公开，或已不存在。",
    filled: "已填 {filled} / {open} 格",
    solved: "已完成",
    snippet: "嵌入网页",
    "snippet.hint": "嵌入的画面实时更新，仅供观看，并带有本页的链接。",
    "snippet.puzzleHint":
      "嵌入的画面显示提示和已填的格子，不显示所填的字。它带有本页的链接，在本页可以看到所填的字。",
    private: "私密房间不能嵌入，其链接也不显示预览。",
    png: "图片（PNG）",
    gif: "动图（GIF）",
    "error.picture_too_large": "内容太多，无法绘制。请改用静态图片，或只取一部分。",
  },
);
