import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  assertFitsScreen,
  browserFor,
  button,
  callerOf,
  confirm,
  DESKTOP,
  PHONE,
} from "../../support/browser.mjs";
import { eventually, serverFor } from "../../support/server.mjs";

const ORDER = { length: 12, width: 5, seed: 7 };

test("a class in the browser", async (t) => {
  const server = await serverFor(t);
  const visit = await browserFor(t);
  const desk = await visit(`${server.url}/crossword`, { ...DESKTOP, reducedMotion: "reduce" });
  const teacher = await callerOf(desk, server);
  const solution = await teacher.post("/crossword/generate", ORDER);
  const source = await teacher.post("/crosswords", { ...ORDER, title: "Cells" });
  const phone = await visit(`${server.url}/crossword`, PHONE);
  const answerOf = (name) =>
    solution.entries.find(
      ({ number, direction }) => name.trim().toLowerCase() === `${number} ${direction}`,
    );
  const currentWord = async () => answerOf(await phone.locator("#current-clue b").textContent());

  /** Returns the link for pupils. */
  async function assign(mode) {
    await desk.goto(`${server.url}/crossword/${source.id}`);
    await button(desk, "Share").click();
    assert.match(await desk.getByLabel("a grid of their own").inputValue(), /\/copy/);
    await button(desk, "Set for a class").click();
    await desk.getByLabel(mode, { exact: true }).check();
    await button(desk, "Create the assignment").click();
    return desk.getByRole("textbox", { name: "Link for pupils" }).inputValue();
  }

  await t.test("a pupil joins by the link, and the teacher follows their work", async () => {
    const link = await assign("One each");
    await phone.goto(link);
    await phone.getByLabel("Your name").fill("=Ann <b>");
    await assertFitsScreen(phone);
    await button(phone, "Join").click();
    const word = await currentWord();
    assert.ok(await button(phone, "Reveal").isDisabled());
    assert.ok(await button(phone, "Check").isDisabled());
    await phone.locator(".key-input").pressSequentially(word.answer);
    const row = desk.getByRole("listitem").filter({ hasText: "=Ann <b>" });
    await row.getByText(`${word.answer.length} of`).waitFor();

    await desk.getByLabel("Check", { exact: true }).click();
    await button(phone, "Check").click();
    await phone.getByRole("menuitem", { name: "Puzzle" }).click();
    await row.getByText("1 check").waitFor();
    const saved = desk.waitForEvent("download");
    await button(desk.getByRole("region", { name: "Pupils" }), "CSV").click();
    assert.match(
      readFileSync(await (await saved).path(), "utf8"),
      /^\uFEFF"Name".*\r\n"'=Ann <b>"/,
    );

    const grid = phone.url();
    await phone.goto(link);
    await button(phone, "Go on as =Ann <b>").click();
    await phone.waitForURL(grid);

    // The next pupil at the same device.
    await phone.goto(link);
    await button(phone, "I am someone else").click();
    await confirm(phone, "Start afresh");
    await phone.getByLabel("Your name").fill("Cy");
    await button(phone, "Join").click();
    await phone.getByRole("heading", { name: "Cy · Cells" }).waitFor();
    assert.notEqual(phone.url(), grid);
    await desk.getByRole("link", { name: "Cy" }).waitFor();
    await row.getByText(`${word.answer.length} of`).waitFor();
    await desk.getByRole("link", { name: "Print the puzzle or its solution" }).click();
    await desk.getByLabel("Solution").waitFor();
  });

  await t.test("a class shares one strip, and the projector shows it fill", async () => {
    const link = await assign("One for the class");
    const [, id, invite] = /class\/(\w+)#invite=(.*)/.exec(link);
    await phone.goto(link);
    await button(phone, "Join").click();
    await phone.getByText("will deal the arcs").waitFor();
    const bob = await server.guest("Bob");
    const grid = `/crosswords/${(await bob.post(`/assignments/${id}/join`, { invite })).crossword}`;
    await desk.getByRole("link", { name: "Projector" }).click();
    await desk.getByRole("heading", { name: "2 pupils" }).waitFor();
    await button(desk, "Deal and start").click();

    await phone.getByRole("region", { name: "Your words" }).waitFor();
    const { classwork, entries } = await bob.get(grid);
    const [own] = classwork.arcs;
    const isOwn = (place) => own.cells.some((at) => `${at}` === `${place}`);
    const crossed = own.entries.map((i) => entries[i]).find(({ cells }) => !cells.every(isOwn));
    await button(phone, new RegExp(`^${crossed.number} ${crossed.direction}`, "i")).click();
    await phone.locator(".key-input").pressSequentially((await currentWord()).answer);
    await phone.getByText("That cell is for Bob").first().waitFor();
    await eventually(async () => {
      const { rows } = await bob.get(grid);
      return crossed.cells.every(([x, y]) => (rows[y][x] !== ".") === isOwn([x, y]));
    });
    await assertFitsScreen(phone);
    await desk.getByRole("heading", { name: /^[1-9]\d*% filled/ }).waitFor();
    await desk.locator('canvas[data-moving="false"]').waitFor();
  });
});
