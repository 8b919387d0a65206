import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFitsScreen, browserFor, PHONE } from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";
import { clickPoint } from "./click.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a person studies Gomoku", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const page = await visit(`${server.url}/gomoku/analysis`);
  const board = page.getByRole("application");
  const text = page.locator("textarea.record-text");
  const stone = (point, color) => board.locator(`.stone.${color}[data-point=${point}]`).waitFor();

  await t.test("importing a game, asking the referee and trying a variation", async () => {
    await page.getByRole("checkbox", { name: "Engine" }).uncheck();
    await button(page, "Import a game").click();
    await text.fill("1. f8 a1 2. g8 f8");
    await button(page, "Open").click();
    await page.getByText("Move 4: f8 already holds a stone").waitFor();
    const sgf =
      "\ufeff(;GM[4]PB[Åsa <b>];B[fh];W[ao];B[gh];W[am];B[hg];W[ak];B[hf];W[ai]C[Too <i>slow])";
    const file = { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(sgf, "utf16le") };
    await page.getByLabel("Or a file").setInputFiles(file);
    await button(page, "Open").click();
    await page.getByRole("heading", { name: "Åsa <b> – ?" }).waitFor();

    const comment = page.getByRole("textbox", { name: "Comment on this position" });
    assert.equal(await comment.inputValue(), "Too <i>slow");

    await clickPoint(board, "h8");
    await page.getByText("h8 is forbidden: double three").waitFor();
    assert.equal(await board.locator(".proof-outline").count(), 2);

    await page.keyboard.press("ArrowLeft");
    await page.getByRole("radio", { name: "Black" }).click();
    await clickPoint(board, "e8");
    await stone("e8", "black");
    await comment.fill("Wins");
    await page.reload();
    await stone("e8", "black");

    await page.getByRole("checkbox", { name: "Engine" }).check();
    await page
      .getByText(/Black wins in \d/)
      .first()
      .waitFor();
    await page.getByRole("checkbox", { name: "Engine" }).uncheck();

    await button(page, "Export").click();
    await eventually(() => text.inputValue());
    const download = page.waitForEvent("download");
    await button(page, "Download").click();
    const saved = readFileSync(await (await download).path(), "utf8");
    assert.match(saved, /PB\[Åsa <b>].*\(;W\[ai]C\[Too <i>slow]\)\n\(;W\[];B\[eh]C\[Wins]\)/s);
  });

  await t.test("a problem in Big5 keeps its stones, marks and properties", async () => {
    await page.keyboard.press("Escape");
    await button(page, "Import a game").click();
    const sgf = "(;GM[4]EV[\xa5\\]XY[z]AB[hh][hi]AW[aa]LB[ii:A]TR[hh];W[gg]N[Try];B[hj]) Enjoy";
    const buffer = Buffer.from(sgf, "latin1");
    await page
      .getByLabel("Or a file")
      .setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer });
    await button(page, "Open").click();
    const picker = page.getByRole("dialog", { name: /encoding/ });
    await picker.getByRole("combobox").selectOption("big5");
    await button(picker, "Open").click();
    await page.getByText("Left out: “Enjoy”").waitFor();
    await board.locator(".markup[data-point=i7]", { hasText: "A" }).waitFor();
    await board.locator(".markup.TR[data-point=h8]").waitFor();
    assert.equal(await board.locator(".stone").count(), 3);
    assert.deepEqual(await page.locator(".move-list li").allTextContents(), ["1g9", "2h6"]);

    await page.keyboard.press("End");
    await button(page, "Delete this move and what follows").dblclick();
    assert.equal(await page.locator(".move-list li").count(), 2);
    await button(page.getByRole("dialog"), "Delete").click();
    await page.getByText("Try", { exact: true }).waitFor();
    await button(page, "Export").click();
    assert.match(
      await eventually(() => text.inputValue()),
      /AW\[aa]PL\[W]EV\[功]XY\[z]LB\[ii:A]TR\[hh]\n;W\[gg]N\[Try]\)/,
    );
  });

  await t.test("getting a review after a match, and no help before its end", async () => {
    const asMe = async (path, data) =>
      (
        await page.request.post(`${server.url}/api/v1/${path}`, {
          data,
          headers: { origin: server.url },
        })
      ).json();
    const rival = await server.guest("Bo");
    const { id, invite } = await asMe("matches", { clock: null });
    await rival.post(`/matches/${id}/join`, { invite });
    await page.goto(`${server.url}/gomoku/analysis?match=${id}`);
    await page.getByText("You are still playing this match").waitFor();

    for (const [mine, theirs] of ["h8 a1", "i8 a2", "j8 a3", "k8 a4", "o15 a5"].map((it) =>
      it.split(" "),
    )) {
      await asMe(`matches/${id}/move`, { point: mine });
      await rival.post(`/matches/${id}/move`, { point: theirs });
    }
    await page.reload();
    const moment = page.getByRole("list", { name: "Key moves" }).getByRole("listitem").last();
    await moment.getByText("Losing move").waitFor();
    await moment.getByRole("button", { name: /wins in 1/ }).click();
    await page.getByText("Black has won").waitFor();

    await asMe(`matches/${id}/rematch`, {});
    await page.getByText("You have offered a rematch").waitFor();
    await rival.post(`/matches/${id}/accept`, { proposal: "rematch" });
    await page.getByRole("link", { name: "Go to the rematch" }).click();
    await page.locator(".match.playing").waitFor();
  });

  await t.test("reading in Chinese why a record is refused", async () => {
    const address = `${server.url}/gomoku/analysis?rule=renju&moves=f8a1g8a3h9a5h10a7h8a9`;
    const phone = await visit(address, { ...PHONE, locale: "zh-CN" });
    await phone.getByText("第 10 手：上一手是三三禁手").waitFor();
    await phone.close();
  });

  await t.test("learning the fouls on a phone", async () => {
    const phone = await visit(`${server.url}/gomoku/rules`, PHONE);
    const verdicts = phone.getByRole("region", { name: "Referee" }).getByRole("heading");
    await verdicts.nth(8).waitFor();
    assert.deepEqual(await verdicts.allTextContents(), [
      ...["double three", "double four", "double four", "overline"].map(
        (foul) => `h8 is forbidden: ${foul}`,
      ),
      "h8 is allowed",
      "h8 wins",
      ...Array(3).fill("h8 only looks forbidden"),
    ]);
    await button(phone, "Why is g8 forbidden?").tap();
    await phone.getByText("g8 is forbidden: double four").waitFor();

    const diagram = phone.getByRole("article", { name: "Double three" });
    await diagram.getByRole("radio", { name: "White" }).check();
    await clickPoint(diagram.getByRole("application"), "e8");
    await diagram.getByText("h8 is allowed").waitFor();

    const openings = phone.getByRole("article", { name: "The 26 openings" });
    await clickPoint(openings.getByRole("application"), "g9");
    await assertFitsScreen(phone);
    await openings.getByRole("link", { name: "Kagetsu (D4)" }).tap();
    await phone.getByText("Renju · Kagetsu (D4)").waitFor();
    await assertFitsScreen(phone);
  });
});
