import assert from "node:assert/strict";
import { test } from "node:test";
import { points } from "../../support/played-match.mjs";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  confirm,
  PHONE,
} from "../../support/browser.mjs";
import { serverFor } from "../../support/server.mjs";
import { clickPoint } from "./click.mjs";

const boardOf = (page) => page.getByRole("application");
const stone = (page, point) => boardOf(page).locator(`.stone[data-point=${point}]`);
const commentOf = (page) => page.getByRole("textbox", { name: "Comment on this position" });

async function play(page, point) {
  await clickPoint(boardOf(page), point);
  await stone(page, point).waitFor();
}

test("a club does its homework", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);

  await t.test("a pupil follows a study, tries a move of their own, and comes back", async () => {
    const coach = await visit(`${server.url}/gomoku/analysis?moves=h8h9`);
    await coach.getByRole("checkbox", { name: "Engine" }).uncheck();
    await button(coach, "Save as a study").click();
    await coach.getByLabel("Name").fill("Kagetsu <b>");
    await button(coach, "Save").click();
    await coach.getByRole("heading", { name: "Kagetsu <b>" }).waitFor();
    const pupil = await visit(coach.url(), PHONE);
    await stone(pupil, "h9").waitFor();

    await play(coach, "i9");
    await commentOf(coach).pressSequentially("A sure win");
    await play(coach, "g7");
    await stone(pupil, "g7").waitFor();
    await button(pupil, "Previous move").click();
    await button(pupil, "Back to the study").waitFor();
    assert.equal(await commentOf(pupil).inputValue(), "A sure win");
    await play(pupil, "j10");
    await assertFitsScreen(pupil);

    await button(coach, "Delete this move and what follows").click();
    await confirm(coach, "Delete");
    await play(coach, "i7");
    await button(pupil, "Back to the study").click();
    await stone(pupil, "i7").waitFor();
    assert.equal(await stone(pupil, "j10").count(), 0);
    assert.equal(await pupil.getByRole("list", { name: "Variations" }).count(), 0);

    await coach.reload();
    await coach.getByRole("link", { name: "Against the AI" }).click();
    assert.match(coach.url(), /position=h8,h9,i9,i7&/);
    await coach.goto(`${server.url}/gomoku/studies`);
    await coach.getByRole("link", { name: "Kagetsu <b>" }).waitFor();
  });

  await t.test("a player fails a rated problem, and then solves their own missed win", async () => {
    const page = await visit(`${server.url}/gomoku/tactics`, PHONE);
    await button(page, "Show the solution").click();
    await page.getByText("0 solved, 1 missed").waitFor();
    assert.ok((await page.locator(".ghost").count()) >= 2);

    const [black, white] = [await callerOf(page, server), await server.guest()];
    const { id, invite } = await black.post("/matches", { clock: null });
    await white.post(`/matches/${id}/join`, { invite });
    for (const [i, point] of points(
      "h8 h9 i8 i9 c12 a15 d12 a7 e13 o1 e14 o4 j8 j9 o15 k9 g9 l9",
    ).entries())
      await (i % 2 ? white : black).post(`/matches/${id}/move`, { point });
    await page.getByRole("button", { name: /Missed win move 15/ }).click();
    await page.getByRole("link", { name: "From your game" }).waitFor();

    await clickPoint(boardOf(page), "o15");
    await page.getByText("o15 loses.").waitFor();
    assert.equal(await page.locator(".ghost").count(), 3);
    await button(page, "Try again").click();
    await clickPoint(boardOf(page), "e12");
    await page.getByText("e12 is forbidden").waitFor();
    await assertFitsScreen(page);
    await clickPoint(boardOf(page), "k8");
    await page.getByText("Solved: k8 wins.").waitFor();
  });
});
