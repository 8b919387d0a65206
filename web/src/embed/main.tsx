/**
 * The page that other sites frame. Its base is /embed/, so all that it asks for goes where the
 * server takes no session.
 */
import { render } from "preact";
import "../ui/tokens.css";
import "../ui/base.css";
import "../ui/controls.css";
import { place } from "../app/router";
import { applyTheme, theme } from "../app/theme";
import { language } from "../i18n";
import { connect } from "../net/link";
import { Absence } from "./Frame";
import { MatchEmbed } from "./MatchEmbed";
import { PuzzleEmbed } from "./PuzzleEmbed";
import { useRefusal } from "./refusal";
import { WorldEmbed } from "./WorldEmbed";
import "./embed.css";

const EMBEDS = new Map([
  ["life", WorldEmbed],
  ["gomoku", MatchEmbed],
  ["crossword", PuzzleEmbed],
]);

const { path, query } = place.value;
const [section = "", id] = path;

// Not by set(), which would keep another site's choice as this browser's own.
language.value = (["en", "zh"] as const).find((it) => it === query.get("lang")) ?? language.value;
theme.value = (["light", "dark"] as const).find((it) => it === query.get("theme")) ?? "auto";
applyTheme();
document.documentElement.lang = language.value;

const Embed = EMBEDS.get(section);

function Page() {
  const isRefused = useRefusal();
  return Embed && id && !isRefused ? <Embed id={id} /> : <Absence hasFailed />;
}

render(<Page />, document.body);
if (Embed && id) connect();
