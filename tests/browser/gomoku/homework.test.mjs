import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsScreen, browserFor, button, confirm, PHONE } from "../../support/browser.mjs";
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
});
