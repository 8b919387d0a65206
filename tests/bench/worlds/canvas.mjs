// How smoothly a running world pans at several scales, and what its frames weigh.
// usage: node tests/bench/worlds/canvas.mjs
import { DESKTOP, launchBrowser } from "../../support/browser.mjs";
import { skipDescriptionChecks } from "../../support/description.mjs";
import { Server } from "../../support/server.mjs";

skipDescriptionChecks();

const SECONDS = 3;
const SOUP = { soup: { width: 2048, height: 2048, seed: 1 } };
const CASES = [
  ["soup, 2,048 cells square", SOUP, 16],
  ["soup, 2,048 cells square", SOUP, 1],
  ["soup, 2,048 cells square", SOUP, 1 / 2],
  ["hexagonal soup", { rule: "B24/S35H:T256,256", soup: { seed: 1 } }, 12],
  ["glider gun after 2^21 generations", { preset: "gosper-glider-gun" }, 1 / 1024, 2 ** 21],
];

/** In the page: pans to and fro in every screen frame, and counts them. */
function countFrames(seconds) {
  return new Promise((resolve) => {
    const start = performance.now();
    let frames = 0;
    requestAnimationFrame(function frame() {
      dispatchEvent(
        new KeyboardEvent("keydown", { key: frames++ & 2 ? "ArrowLeft" : "ArrowRight" }),
      );
      if (performance.now() - start < seconds * 1000) requestAnimationFrame(frame);
      else resolve(frames);
    });
  });
}

const server = await new Server().start();
const browser = await launchBrowser();
const owner = await server.guest();
console.log(
  "| World | Cells across | Screen frames a second | Main thread ms a frame | kB a second |",
);
console.log("| --- | --- | --- | --- | --- |");
try {
  const page = await (await browser.newContext(DESKTOP)).newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(
      ({ name }) => name === "TaskDuration",
    ).value;
  let bytes = 0;
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => (bytes += payload.length)),
  );
  for (const [name, args, scale, generations = 200] of CASES) {
    const { id } = await owner.post("/worlds", args);
    await owner.post(`/worlds/${id}/step`, { generations });
    await owner.post(`/worlds/${id}/run`);
    await page.goto(`${server.url}/life/${id}#x=0&y=0&scale=${scale}`);
    await page.locator("canvas").waitFor();
    await page.evaluate(countFrames, 0.5);
    const [busyBefore, bytesBefore] = [await busySeconds(), bytes];
    const frames = await page.evaluate(countFrames, SECONDS);
    const busyMs = (((await busySeconds()) - busyBefore) * 1000) / frames;
    const figures = [
      DESKTOP.viewport.width / scale,
      frames / SECONDS,
      busyMs,
      (bytes - bytesBefore) / SECONDS / 1000,
    ];
    console.log(`| ${name} | ${figures.map((it, i) => it.toFixed(i === 2 ? 1 : 0)).join(" | ")} |`);
    await owner.post(`/worlds/${id}/delete`);
  }
} finally {
  await browser.close();
  await server.stop();
}
