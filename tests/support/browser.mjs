// Drives the system's Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { Caller } from "./server.mjs";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SHORT_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };

/** Resolves to loopback, but is no secure context: like an address on a LAN. */
export const LAN_HOST = "gridhall.test";

export function findProgram(name) {
  return execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
    ],
  });
}

/**
 * A browser for one test. Returns `visit(url, device?)`, which opens a page as a new person.
 * An uncaught error in any page fails the test.
 */
export async function browserFor(t) {
  const browser = await launchBrowser();
  const errors = [];
  t.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return async (url, device = DESKTOP) => {
    const context = await browser.newContext({ locale: "en-US", ...device });
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.setDefaultTimeout(60000);
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export async function assertFitsScreen(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${page.url()} is ${width} px wide`);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true });
}

/** Says yes to the question that `confirmed()` asks. */
export function confirm(page, action) {
  return button(page.getByRole("dialog").last(), action).click();
}

/** The caller that the page's browser is signed in as. */
export async function callerOf(page, server) {
  await page.locator("main > :not(.loading)").first().waitFor();
  const [{ value: token }] = await page.context().cookies();
  const caller = new Caller(server, { token });
  return Object.assign(caller, { player: (await caller.get("/me")).player });
}
