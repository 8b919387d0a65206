import { useMemo } from "preact/hooks";
import qrcode from "qrcode-generator";

const QUIET_ZONE = 4;

export function QrCode({ text, label }: { text: string; label: string }) {
  const { side, path } = useMemo(() => {
    const code = qrcode(0, "M");
    code.addData(text);
    code.make();
    const indices = [...Array(code.getModuleCount()).keys()];
    const squares = indices.flatMap((y) =>
      indices.map((x) => (code.isDark(y, x) ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { side: indices.length + 2 * QUIET_ZONE, path: squares.join("") };
  }, [text]);
  return (
    <svg
      class="qr-code"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      role="img"
      aria-label={label}
    >
      <path d={path} />
    </svg>
  );
}
