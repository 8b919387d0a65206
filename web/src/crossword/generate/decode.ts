/** Reads a text file in the encodings that the command line knows. */

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Chinese has high bytes in runs, where Western text has them alone. */
function looksChinese(bytes: Uint8Array): boolean {
  let [high, following] = [0, 0];
  bytes.forEach((byte, i) => {
    if (byte < 0x80) return;
    high++;
    if ((bytes[i - 1] ?? 0) >= 0x80) following++;
  });
  return 2 * following > high;
}

function guessEncoding(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  if (isUtf8(bytes)) return "utf-8";
  return looksChinese(bytes) ? "gb18030" : "windows-1252";
}

/** Undefined for what is not text, such as a workbook. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder(guessEncoding(bytes)).decode(bytes);
  return text.includes("\0") ? undefined : text;
}
