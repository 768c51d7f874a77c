// The example games, played in their published pages.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  browse,
  downloadAs,
  inspect,
  logShows,
  logText,
  open,
  PHONE,
  scratch,
  settled,
  toPrompt,
  type,
} from "./harness.mjs";

/** The inputs of a replay: each line's first word, and the rest without its quotes. */
function inputs(replay) {
  const lines = replay.matchAll(/^(>|press|click|wait timer) "?(.*?)"?(?: +#.*)?$/gm);
  return [...lines].map(([, verb, rest]) => ({ verb, rest }));
}

/** Makes a page draw the same random numbers as a replay does. */
function seedAs(context, replay) {
  const seed = Number(/^seed (\d+)/m.exec(replay)?.[1] ?? 0);
  return context.addInitScript((seed) => {
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) => (array instanceof Uint32Array ? array.fill(seed) : draw(array));
  }, seed);
}

test("the flagship is won from a file, and its replay passes", async (t) => {
  const folder = scratch(t, "examples/ys");
  folder.dedale("publish", "ys.avg", "-o", "ys.html");
  const [context, solution] = [await browse(t), folder.read("replays/victoire.replay")];
  await seedAs(context, solution);
  const page = await open(context, folder.url("ys.html"));
  assert.equal(await page.getAttribute("html", "lang"), "fr");
  assert.equal(await page.locator("#discs button").count(), 2, "the game changes sides");
  await inspect(page, "ys-title");

  const lines = inputs(solution).map(({ rest }) => rest);
  await type(page, ...lines.slice(0, 6));
  await page.getByRole("textbox").pressSequentially("* C'est <b>très</b> beau # ici\n");
  await inspect(page, "ys-desktop");
  await type(page, ...lines.slice(6));
  assert.doesNotMatch(await logText(page), /insérez/i);

  await downloadAs(page, "#replay", folder.path("played.replay"));
  const replay = folder.read("played.replay");
  assert.match(replay, /^# \* C'est <b>très<\/b> beau # ici$/m);
  assert.match(replay, /^expect won$/m);
  assert.equal(inputs(replay).length, lines.length);
  folder.dedale("test", "played.replay");

  // On a phone, a touch on the picture does what a replay's click on that point does.
  const phone = await open(await browse(t, PHONE), folder.url("ys.html"));
  await toPrompt(phone);
  const { rest } = inputs(folder.read("replays/joystick.replay")).find(({ verb }) => verb === "click");
  const [x, y] = rest.split(",").map(Number);
  const box = await phone.locator("canvas").boundingBox();
  await phone.touchscreen.tap(box.x + ((x + 5) * box.width) / 328, box.y + ((y + 5) * box.height) / 208);
  await phone.locator("#log .command").waitFor();
  await toPrompt(phone);
  await inspect(phone, "ys-phone");
  await downloadAs(phone, "#replay", folder.path("touched.replay"));
  assert.match(folder.read("touched.replay"), new RegExp(`^click ${x - (x % 4)},${y - (y % 2)}$`, "m"));
  folder.dedale("test", "touched.replay");
  await phone.tap("#open-menu");
  await inspect(phone, "ys-menu");
});

test("Night Mail is won by touch at a phone's size", async (t) => {
  const folder = scratch(t, "examples/night-mail");
  folder.dedale("publish", "night-mail.yaml");
  const [context, solution] = [await browse(t, PHONE), folder.read("replays/victory.replay")];
  await seedAs(context, solution);
  const page = await open(context, folder.url("night-mail.html"));
  const turnPages = async () => {
    while ((await (await settled(page)).getAttribute("data-wants")) !== "command") await page.tap("canvas");
  };
  await page.getByRole("button", { name: "Begin" }).tap();

  for (const [index, { verb, rest }] of inputs(solution).entries()) {
    await turnPages();
    if (index === 9) await inspect(page, "night-mail-phone");
    if (verb === "press") {
      const choice = page.locator("#choices button[aria-disabled=false]", { hasText: rest }).first();
      // After a timer, the button only comes once its text has been read.
      while (!(await choice.count())) await turnPages();
      await choice.tap();
    } else if (verb === ">") {
      // This is what a phone's own keyboard does.
      await page.getByRole("textbox").tap();
      await page.keyboard.insertText(rest);
      await page.getByRole("button", { name: "Send" }).tap();
      assert.equal(await page.evaluate(() => document.activeElement.id), "command", "the keyboard stays up");
    }
  }
  await turnPages();
  await logShows(page, "one yard short of the estuary");
  await downloadAs(page, "#replay", folder.path("played.replay"));
  assert.match(folder.read("played.replay"), /^expect won$/m);
  folder.dedale("test", "played.replay");
});

test("Mèche Courte is played with the touch joystick, over two visits", async (t) => {
  const folder = scratch(t, "examples/meche-courte");
  folder.dedale("publish", "meche-courte.asm", "--title", "Mèche Courte", "--page-lang", "fr");
  const context = await browse(t, PHONE);
  let page = await open(context, folder.url("meche-courte.html"));
  /** Keeps a finger on a button for some frames of the display. */
  const hold = async (name, frames) => {
    const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
    const touch = await context.newCDPSession(page);
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await pass(frames);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const pass = (frames) =>
    page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, frames);

  /** A byte of the game's memory, at the end of the replay so far. `dedale test` tells it in refusing another value. */
  const peek = async (symbol) => {
    await downloadAs(page, "#replay", folder.path("peek.replay"));
    appendFileSync(folder.path("peek.replay"), `expect mem game_state = STATE_PLAYING\nexpect mem ${symbol} = 255\n`);
    try {
      folder.dedale("test", "peek.replay");
    } catch ({ stdout, stderr }) {
      assert.match(stdout + stderr, new RegExp(`${symbol} = 255`));
      return /the byte there is (\d+)/.exec(stdout + stderr)[1];
    }
  };

  await pass(90);
  await hold("Tir 1", 6);
  await pass(120);
  const start = await peek("hero_cell");
  await page.close();
  page = await open(context, folder.url("meche-courte.html"));
  // The map is drawn at random, so any way may be a wall.
  let cell = start;
  for (const way of ["Bas", "Haut", "Droite", "Gauche"]) {
    if (cell !== start) break;
    await hold(way, 12);
    await pass(12);
    cell = await peek("hero_cell");
  }
  assert.notEqual(cell, start, "Lison has walked");
  await hold("Tir 1", 6);
  await pass(12);

  // Once the game is paused, its replay must lead to the very pixels that the page shows.
  await hold("Tir 2", 6);
  await pass(30);
  await downloadAs(page, "#replay", folder.path("played.replay"));
  const picture = await page.evaluate(() => {
    const tall = Object.assign(document.createElement("canvas"), { width: 768, height: 544 });
    Object.assign(tall.getContext("2d"), { imageSmoothingEnabled: false }).drawImage(
      document.querySelector("canvas"),
      0,
      0,
      768,
      544,
    );
    return tall.toDataURL().split(",")[1];
  });
  writeFileSync(folder.path("seen.png"), picture, "base64");
  appendFileSync(folder.path("played.replay"), "expect not mem bomb_cell = 0\nexpect screen seen.png\n");
  folder.dedale("test", "played.replay");
  await inspect(page, "meche-courte-phone");
  await page.setViewportSize({ width: 740, height: 360 });
  await inspect(page, "meche-courte-sideways");
});

test("a disc of Z80 code starts by itself, takes keys, and prints to the log", async (t) => {
  const folder = scratch(t);
  writeFileSync(folder.path("echo.asm"), " org &4000\nnext: call &BB06\n call &BB5A\n jr next\n");
  folder.dedale("asm", "echo.asm", "-o", "echo.dsk");
  folder.dedale("publish", "echo.dsk");
  const page = await open(await browse(t), folder.url("echo.html"));
  await page.keyboard.type("Ab 1");
  await page.click("#keyboard");
  await page.getByRole("textbox").pressSequentially("été\n");
  await logShows(page, "Ab 1ete");
  await inspect(page, "program-desktop");
  await downloadAs(page, "#replay", folder.path("played.replay"));
  appendFileSync(folder.path("played.replay"), 'expect shown "Ab 1ete"\n');
  folder.dedale("test", "played.replay");
});
