// A game's site: its gates, its gallery, its embedded game, and a tester's way from signing in to the admin's page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  browse,
  DEDALE,
  DESKTOP,
  ENVIRONMENT,
  inspect,
  logShows,
  PHONE,
  repository,
  scratch,
  toPrompt,
  type,
} from "./harness.mjs";

/** Serves a site on a free port of loopback until the test ends, and returns its address. */
async function serve(t, folder) {
  const options = { env: ENVIRONMENT, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(DEDALE, ["site", "serve", folder, "--listen", "127.0.0.1:0"], options);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return /http:[^ ]+/.exec(String(line))[0];
}

async function signIn(page, folder, address, name) {
  execFileSync(DEDALE, ["site", "user", folder, name], { env: ENVIRONMENT, input: "a long password\n" });
  await page.goto(address);
  await page.click(".site-account");
  await page.fill("[name=name]", name);
  await page.fill("[name=password]", "a long password");
  await page.keyboard.press("Enter");
  await page.waitForURL(/_test/);
}

/** The frame of the page's game, at its prompt. */
async function gameOf(page) {
  const frame = await (await page.waitForSelector(".game iframe")).contentFrame();
  await toPrompt(frame);
  return frame;
}

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`each kind of gate is clicked in the picture's own pixels on a ${size}, and the first wins`, async (t) => {
    const folder = scratch(t);
    mkdirSync(folder.path("www"));
    // This picture is 160×200, and is shown with pixels twice as wide as they are high.
    cpSync(repository("examples/ys/images/titre.png"), folder.path("www/picture.png"));
    const gates = ["RECT|10,10,60,90|rect", "CIRCLE,70,90,30,circle", "POLY|100,190,150,190,150,100|/poly"];
    writeFileSync(folder.path("www/index.page"), `SCREEN:\n${gates.map((gate) => `GATE=${gate}\n`).join("")}:\n`);
    for (const name of ["rect", "circle", "poly"]) writeFileSync(folder.path(`www/${name}.page`), "");
    folder.dedale("site", "build", "www", "-o", "out");

    const page = await (await browse(t, device)).newPage();
    const home = folder.url("out/index.html");
    const nowhere = undefined;
    // The second point is in both the rectangle and the circle. The last three are just outside a gate.
    const points = [
      [13, 13, "rect"],
      [55, 85, "rect"],
      [96, 90, "circle"],
      [145, 185, "poly"],
      [7, 13, nowhere],
      [96, 116, nowhere],
      [110, 120, nowhere],
    ];
    for (const [x, y, target] of points) {
      await page.goto(home);
      const box = await page.locator(".screen img").boundingBox();
      const point = [box.x + (box.width * x) / 160, box.y + (box.height * y) / 200];
      if (target) {
        await (device.hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
        await page.waitForURL(folder.url(`out/${target}.html`));
      } else {
        assert.equal(await page.evaluate((point) => document.elementFromPoint(...point).tagName, point), "IMG");
      }
    }
    await page.locator(".site-menu a").last().focus();
    for (const name of ["rect", "circle", "poly"]) {
      await page.keyboard.press("Tab");
      assert.equal(await page.locator(":focus").getAttribute("aria-label"), name);
    }
    await page.keyboard.press("Enter");
    await page.waitForURL(folder.url("out/poly.html"));
  });
}

test("the game of a static build is played from a disc", async (t) => {
  const folder = scratch(t);
  folder.dedale("site", "new", "www", "--english");
  folder.dedale("site", "build", "www", "-o", "out");
  const page = await (await browse(t)).newPage();
  await page.goto(folder.url("out/index.html"));
  const game = await gameOf(page);
  await type(game, "lift the pot");
  await logShows(game, "a key");
});

test("a tester signs in and plays, and the author finds each sitting and its remarks", async (t) => {
  const folder = scratch(t);
  folder.dedale("site", "new", "www", "--english");
  appendFileSync(folder.path("www/_testers/index.rights"), "alice\n");
  const address = await serve(t, folder.path("www"));
  const page = await (await browse(t, PHONE)).newPage();
  /** Waits until the server has kept an upload that holds this text. */
  const kept = (text) => page.waitForResponse((it) => it.status() === 204 && it.request().postData().includes(text));

  await page.goto(address);
  await type(await gameOf(page), "inventory");
  await signIn(page, folder.path("www"), address, "alice");
  await page.getByText("Your play is being sent").waitFor();
  let game = await gameOf(page);
  await type(game, "blorp", "frobnicate", "blorp", "lift the pot");
  await game.getByRole("textbox").fill("* <b>Too</b> easy");
  await Promise.all([kept("easy"), game.getByRole("textbox").press("Enter")]);
  await page.getByText("Sent.", { exact: true }).waitFor();
  await inspect(page, "site-tester");

  await page.reload();
  game = await gameOf(page);
  await Promise.all([kept("> east"), type(game, "take the key", "east")]);
  const reports = readdirSync(folder.path("www/_testers/reports"));
  assert.equal(reports.length, 2);
  assert.ok(reports.every((name) => !folder.read(`www/_testers/reports/${name}`).includes("inventory")));
  assert.match(folder.dedale("test", "www/_testers/reports"), /2 passed, 0 failed/);

  await page.click(".site-account");
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.waitForURL(address);
  await signIn(page, folder.path("www"), address, "author");
  await page.getByRole("link", { name: "Testers' reports" }).click();
  await page.waitForURL(/reports/);
  assert.deepEqual(await page.locator(".remark p").allTextContents(), ["<b>Too</b> easy"]);
  assert.deepEqual(await page.locator(".not-understood td").allTextContents(), [
    "blorp",
    "2",
    "alice",
    "frobnicate",
    "1",
    "alice",
  ]);
  assert.equal(await page.locator(".stops td:first-child").count(), 2);
  await inspect(page, "site-reports-phone");
  await page.setViewportSize(DESKTOP.viewport);
  await inspect(page, "site-reports-desktop");
});

test("every page of the flagship's site is accessible at both sizes, and shows an edit by itself", async (t) => {
  const folder = scratch(t);
  cpSync(repository("examples/ys"), folder.path("ys"), { recursive: true });
  const address = await serve(t, folder.path("ys"));
  const page = await (await browse(t)).newPage();
  await signIn(page, folder.path("ys"), address, "auteur");
  const indexes = readdirSync(folder.path("ys"), { recursive: true }).filter((it) => it.endsWith("index.page"));
  for (const path of [...indexes.map((it) => it.replace("index.page", "")), "login", "nowhere"]) {
    await page.goto(address + path);
    for (const [size, { viewport }] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
      await page.setViewportSize(viewport);
      await inspect(page, `site-${path.replaceAll(/\W/g, "-")}${size}`);
    }
  }

  await page.goto(`${address}pages/musique/`);
  await page
    .locator("audio")
    .last()
    .evaluate((audio) => audio.play());
  await Promise.all([
    page.waitForResponse((it) => it.request().method() === "HEAD" && it.url().includes("galerie")),
    page.goto(`${address}pages/galerie/`),
  ]);
  await page.getByAltText("Le phare de l'oncle Yann").click();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.getByRole("dialog").textContent(), "La baleine échouée");
  await inspect(page, "site-enlarged");
  appendFileSync(folder.path("ys/pages/galerie/index.page"), "Bientôt d'autres vues.\n");
  await page.getByText("Bientôt d'autres vues.").waitFor();
});
