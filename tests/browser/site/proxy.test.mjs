// The example configuration, in real nginx.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { browserFor } from "../../support/browser.mjs";
import { Caller, eventually, root, scratchDirectory, serverFor } from "../../support/server.mjs";
import { freePort } from "../../support/services.mjs";

const DEBIANS_DEFAULT_SITE = "server { listen 80 default_server; server_name _; return 404; }";

async function startNginx(t, server, prefix) {
  const [directory, port] = [scratchDirectory(), await freePort()];
  const example = readFileSync(join(root, "docker/nginx.conf"), "utf8")
    .replace("127.0.0.1:8080", `127.0.0.1:${server.port}`)
    .replace(/(location |Prefix )\//g, `$1${prefix}`);
  const site = `${DEBIANS_DEFAULT_SITE}\n${example}`
    .replaceAll("listen 80", `listen 127.0.0.1:${port}`)
    .replace("listen [::]:80;", "");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")}\n${site} }`,
  );
  const nginx = spawn("/usr/sbin/nginx", ["-p", directory, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  t.after(() => nginx.kill());
  const url = `http://127.0.0.1:${port}${prefix}`;
  await eventually(() =>
    fetch(`${url}healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  return url;
}

test("behind nginx, at the root and under a sub-path", async (t) => {
  const server = await serverFor(t, { flags: ["--trusted-proxies", "127.0.0.1"] });
  const visit = await browserFor(t);
  for (const prefix of ["/", "/games/"]) {
    const url = await startNginx(t, server, prefix);
    const ann = new Caller({ url: url.slice(0, -1) }, await server.guest("Ann"));
    const { id } = await ann.post("/matches", { opponent: "self" });

    const page = await visit(`${url}gomoku/${id}`);
    await page.getByPlaceholder("Say something").fill("hello");
    await page.keyboard.press("Enter");
    await eventually(async () => (await ann.get(`/matches/${id}`)).chat.length);
    await ann.post(`/matches/${id}/move`, { point: "h8" });
    await page.locator("[data-point=h8]").first().waitFor();

    const picture = await page.locator("meta[property='og:image']").getAttribute("content");
    assert.equal((await fetch(picture)).headers.get("content-type"), "image/png");
    const embed = await page.context().newPage();
    await embed.goto(`${url}embed/gomoku/${id}`);
    await embed.locator("[data-point=h8]").waitFor();
    assert.equal(await embed.getByRole("link").getAttribute("href"), page.url());
    await embed.close();

    await page.locator(".brand").click();
    await page.getByRole("heading", { name: "My games" }).waitFor();
    assert.equal(page.url(), url);
    assert.deepEqual(
      (await page.context().cookies()).map(({ path }) => path),
      [prefix],
    );
    for (const path of [
      "metrics",
      "metrics;",
      "metrics%3f",
      "metrics%0a",
      "/%6detrics",
      ";/metrics",
      "a%3b/%2e%2e/metrics",
      "%252e/metrics",
    ]) {
      const text = await fetch(url + path).then((answer) => answer.text());
      assert.doesNotMatch(text, /gridhall_connections/, path);
    }
    await page.close();
  }
});
