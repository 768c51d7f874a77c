// What the browser tests share: the `dedale` command, a scratch folder, and Chromium.
//
// DEDALE names the program, CHROMIUM the browser, and DEDALE_SCREENSHOTS a folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1440, height: 860 } };

/** A file or folder of this repository. */
export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const DEDALE = resolve(process.env.DEDALE ?? repository("target/debug/dedale"));
/** The environment for `dedale`, without the ROMs and the language of whoever runs the tests. */
export const ENVIRONMENT = { ...process.env, DEDALE_LANG: "en", DEDALE_ROMS: "" };

const PATIENCE = 1000 * Number(process.env.DEDALE_PATIENCE ?? 120);

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("these tests need Chromium: set CHROMIUM");
}

/** A temporary folder, which is removed at the end of the test. It may start as a copy of one of the repository's. */
export function scratch(test, copied) {
  const root = mkdtempSync(join(tmpdir(), "dedale-"));
  test.after(() => rmSync(root, { recursive: true, force: true }));
  if (copied) cpSync(repository(copied), root, { recursive: true });
  const path = (name) => join(root, name);
  return {
    path,
    url: (name) => pathToFileURL(path(name)).href,
    read: (name) => readFileSync(path(name), "utf8"),
    /** Returns what `dedale` prints, and throws if it fails. */
    dedale: (...words) => execFileSync(DEDALE, words, { cwd: root, env: ENVIRONMENT, encoding: "utf8", stdio: "pipe" }),
  };
}

/** A browser with empty storage. The test fails if a page throws, or if it asks for anything from another machine. */
export async function browse(test, device = DESKTOP) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("weberror", (fault) => {
    faults.push(fault.error().stack);
    // The test would otherwise wait in vain for the page.
    console.error(faults.at(-1));
    browser.close();
  });
  context.on("request", (request) => {
    if (!/^(file:|data:|blob:|http:\/\/127\.0\.0\.1[:/])/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** Opens a published page, and waits until it has started. */
export async function open(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the game waits for the player. `page` may also be a frame. */
export const settled = (page) => page.waitForSelector("body[data-wants]:not([data-wants=busy])");

export const logText = (page) => page.getByRole("log").textContent();

/** Waits until the log holds a text. */
export const logShows = (page, text) => page.getByRole("log").filter({ hasText: text }).waitFor();

/** Turns pages until the game wants a command. */
export async function toPrompt(page) {
  while ((await (await settled(page)).getAttribute("data-wants")) !== "command") {
    await page.getByRole("textbox").press("Enter");
  }
}

/** Types commands without waiting for their answers, then waits for the prompt after the last. */
export async function type(page, ...lines) {
  const given = await page.locator("#log .command").count();
  const field = page.getByRole("textbox");
  for (const line of lines) {
    await field.fill(line);
    await field.press("Enter");
  }
  await page
    .locator("#log .command")
    .nth(given + lines.length - 1)
    .waitFor();
  await toPrompt(page);
}

/** Presses a button of the menu, and keeps the file that it gives. */
export async function downloadAs(page, id, path) {
  await page.click("#open-menu");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  await download.saveAs(path);
  await page.click("#close-menu");
}

/** Fails if axe-core finds any fault, or if the page is wider than its window. Keeps a screenshot if asked to. */
export async function inspect(page, name) {
  const folder = process.env.DEDALE_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  const faults = violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes.map((node) => node.target)}`);
  assert.deepEqual(faults, [], name);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
}
