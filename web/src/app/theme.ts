import { preference, Store } from "../ui/store";

export type Theme = "auto" | "light" | "dark";

export const theme = preference<Theme>("theme", "auto");

/** For canvases, which must read the colours again when it changes. */
export const isDark = new Store(false);

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme(): void {
  const dark = theme.value === "auto" ? deviceIsDark.matches : theme.value === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  isDark.set(dark);
}

/** The value of a colour in tokens.css, such as "--accent". */
export function colorOf(token: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(token).trim();
}

applyTheme();
theme.listen(applyTheme);
deviceIsDark.addEventListener("change", applyTheme);
