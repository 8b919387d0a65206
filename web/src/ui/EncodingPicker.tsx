import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { catalogue, language } from "../i18n";
import { t as common } from "../i18n/common";
import { Dialog } from "./Dialog";
import { decodeText, isContainer } from "./encoding";
import "./encoding.css";

const t = catalogue(
  {
    title: "Which encoding is this file in?",
    why: "It is not UTF-8. Choose the encoding in which the preview reads rightly.",
    whyDeclared:
      "It declares {name}, which may be wrong. Choose the encoding in which the preview reads rightly.",
    "utf-8": "Unicode (UTF-8)",
    encoding: "Encoding",
    preview: "Preview",
    open: "Open",
    unreadable: "The file is not text in this encoding.",
    gb18030: "Simplified Chinese (GB 18030, GBK)",
    big5: "Traditional Chinese (Big5)",
    "windows-1252": "Western European (Windows-1252)",
    macintosh: "Western European (Mac)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1257": "Baltic (Windows-1257)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1253": "Greek (Windows-1253)",
    "windows-1254": "Turkish (Windows-1254)",
    shift_jis: "Japanese (Shift JIS)",
    "euc-kr": "Korean (EUC-KR)",
    "utf-16le": "Unicode (UTF-16LE)",
    "utf-16be": "Unicode (UTF-16BE)",
    notText: "This is a workbook or an archive. Save it as CSV or plain text.",
  },
  {
    title: "这个文件是什么编码？",
    why: "它不是 UTF-8。请选择能让预览正常显示的编码。",
    whyDeclared: "文件声明的编码是 {name}，但可能有误。请选择能让预览正常显示的编码。",
    "utf-8": "Unicode（UTF-8）",
    encoding: "编码",
    preview: "预览",
    open: "打开",
    unreadable: "无法用这种编码读取该文件。",
    gb18030: "简体中文（GB 18030、GBK）",
    big5: "繁体中文（Big5）",
    "windows-1252": "西欧（Windows-1252）",
    macintosh: "西欧（Mac）",
    "windows-1250": "中欧（Windows-1250）",
    "windows-1257": "波罗的海（Windows-1257）",
    "windows-1251": "西里尔文（Windows-1251）",
    "windows-1253": "希腊文（Windows-1253）",
    "windows-1254": "土耳其文（Windows-1254）",
    shift_jis: "日文（Shift JIS）",
    "euc-kr": "韩文（EUC-KR）",
    "utf-16le": "Unicode（UTF-16LE）",
    "utf-16be": "Unicode（UTF-16BE）",
    notText: "这是工作簿或压缩包，请另存为 CSV 或纯文本。",
  },
);

const ENCODINGS = [
  "gb18030",
  "big5",
  "windows-1252",
  "macintosh",
  "windows-1250",
  "windows-1257",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "shift_jis",
  "euc-kr",
  "utf-16le",
  "utf-16be",
] as const;
const PREVIEW_LEAD = 40;
const PREVIEW_LENGTH = 600;

/** The text from just before the first place at which encodings can differ. */
function previewOf(text: string): string {
  const first = Math.max(0, text.search(/\P{ASCII}/u));
  const start = Math.max(text.lastIndexOf("\n", first) + 1, first - PREVIEW_LEAD);
  return text.slice(start, start + PREVIEW_LENGTH);
}

interface EncodingPickerProps {
  bytes: Uint8Array;
  /** The encoding that the file names, as in SGF's CA. UTF-8 is then a choice too. */
  declared?: string;
  /** With the text, or with nothing if the person gave up. */
  onClose: (text?: string) => void;
}

/** A dialog that asks for the encoding of `bytes`, and shows what each choice makes of them. */
export function EncodingPicker({ bytes, declared, onClose }: EncodingPickerProps) {
  const namesOther = declared && declared.toLowerCase() !== "utf-8";
  const [encoding, setEncoding] = useState(
    namesOther ? "utf-8" : language.value === "zh" ? "gb18030" : "windows-1252",
  );
  const text = useMemo(() => decodeText(bytes, encoding), [bytes, encoding]);
  return (
    <Dialog title={t("title")} onClose={() => onClose()}>
      <label class="field">
        {t("encoding")}
        <select value={encoding} onChange={(event) => setEncoding(event.currentTarget.value)}>
          {(namesOther ? (["utf-8", ...ENCODINGS] as const) : ENCODINGS).map((it) => (
            <option value={it}>{t(it)}</option>
          ))}
        </select>
        <small>{namesOther ? t("whyDeclared", { name: declared }) : t("why")}</small>
      </label>
      <pre class="encoding-preview" role="status" aria-label={t("preview")} tabIndex={0}>
        {text === undefined ? t("unreadable") : previewOf(text)}
      </pre>
      <div class="row">
        <button type="button" class="grow" onClick={() => onClose()}>
          {common("cancel")}
        </button>
        <button
          type="button"
          class="primary grow"
          disabled={text === undefined}
          onClick={() => onClose(text)}
        >
          {t("open")}
        </button>
      </div>
    </Dialog>
  );
}

export interface TextReader {
  /**
   * The text of `bytes`: by their byte order mark, else in `declared`, else UTF-8, else in what the
   * person picks. Undefined if they give up. Rejects a workbook or an archive, in their language.
   */
  read: (bytes: Uint8Array, declared?: string) => Promise<string | undefined>;
  /** Render this; it is the dialog for as long as there is a question. */
  picker: ComponentChildren;
}

export function useTextReader(): TextReader {
  const [question, setQuestion] = useState<EncodingPickerProps>();
  async function read(bytes: Uint8Array, declared?: string): Promise<string | undefined> {
    if (isContainer(bytes)) throw new Error(t("notText"));
    return (
      decodeText(bytes, declared) ??
      new Promise<string | undefined>((onClose) => setQuestion({ bytes, onClose })).finally(() =>
        setQuestion(undefined),
      )
    );
  }
  return { read, picker: question && <EncodingPicker {...question} /> };
}
