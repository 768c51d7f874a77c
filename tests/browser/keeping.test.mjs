// What a page keeps between visits and versions, and what it does where it can keep nothing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import {
  browse,
  DEDALE,
  downloadAs,
  ENVIRONMENT,
  logShows,
  logText,
  open,
  repository,
  scratch,
  settled,
  type,
} from "./harness.mjs";

const TOWER = `
#NOM_JEU <i>Tower</i> & "co"
#LANGUE EN
#DEPART_MIN 1
#ARRIVEE 4
#LIBELLE FOOT,The foot. </script><img src=x>
#LIBELLE STAIR,The stair.
#LIBELLE TOP,The top.
#LIBELLE LAMP,LAMP
#OBJET 1,M,LAMP
#VUE 1,1,FOOT
#VUE 2,1,STAIR
#VUE 3,1,TOP
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
    #OBJET_VISIBLE 1
#SALLE 2
    #CHGT_VUE 2
    #BAS 1
    #HAUT 3
#SALLE 3
    #CHGT_VUE 3
    #BAS 2
    #HAUT 4
#SALLE 4
    #CHGT_VUE 3
`;

/** With another object and a variable, the state has another layout, so the engine alone would refuse older saves. */
const EDITED = TOWER.replace("The stair.", "The new stair.")
  .replace("#VUE 1", "#VARIABLE steps\n#LIBELLE ROPE,ROPE\n#OBJET 2,M,ROPE\n#VUE 1")
  .replace("#BAS 1", "#BAS 1\n#OBJET_VISIBLE 2");

function publish(folder, script, ...options) {
  writeFileSync(folder.path("tower.avg"), script);
  folder.dedale("publish", "tower.avg", ...options);
  return folder.url("tower.html");
}

/** What the game answers to a command. */
async function answer(page, line) {
  const before = (await logText(page)).length;
  await type(page, line);
  return (await logText(page)).slice(before);
}

test("a place and a saved game outlive the page, and then a new version", async (t) => {
  const [folder, context] = [scratch(t), await browse(t)];
  const url = publish(folder, TOWER);
  let page = await open(context, url);
  await type(page, "take lamp", "up", "save", "up", "drop lamp");
  await page.close();

  page = await open(context, url);
  await logShows(page, "where you left off");
  assert.match(await answer(page, "look"), /The top.*LAMP/);
  assert.match(await answer(page, "load"), /The stair/);
  assert.match(await answer(page, "i"), /LAMP/);
  await type(page, "down", "drop lamp");
  await page.getByRole("textbox").pressSequentially("* too dark\n");
  await downloadAs(page, "#replay", folder.path("two-visits.replay"));
  assert.doesNotMatch(folder.read("two-visits.replay"), /^resume/m, "its own steps have saved that game");
  folder.dedale("test", "two-visits.replay");
  await page.close();

  // To look at a version that has no lamp costs the player nothing.
  page = await open(context, publish(folder, EDITED.replaceAll("LAMP", "BELL").replace("#OBJET_VISIBLE 1", "")));
  await page.close();

  // The author has also given the game an IFID of its own.
  publish(folder, EDITED, "--ifid", "TOWER-0001");
  page = await open(context, url);
  await logShows(page, "has been updated");
  assert.match(await answer(page, "look"), /The foot.*LAMP/);
  assert.match(await answer(page, "load"), /The new stair.*ROPE/);
  assert.match(await answer(page, "i"), /LAMP/);
  await type(page, "up", "up");
  await downloadAs(page, "#replay", folder.path("updated.replay"));
  assert.match(folder.read("updated.replay"), /# \* too dark[\s\S]*\nresume [\s\S]*\nexpect won\n/);
  folder.dedale("test", "updated.replay");
  folder.dedale("debug", "updated.replay");

  // The exported disc is for a real CPC, so it must load with nothing to translate it.
  folder.dedale("build", "tower.avg", "-o", "discs");
  await downloadAs(page, "#export", folder.path("discs/tower-saves.dsk"));
  const options = { env: ENVIRONMENT, encoding: "utf8", input: "load\ni\n" };
  const onDiscs = execFileSync(DEDALE, ["run", folder.path("discs/tower-1.dsk"), "--terminal"], options);
  assert.match(onDiscs, /The new stair[\s\S]*> i\n.*LAMP/);

  const other = await open(await browse(t), url);
  await other.setInputFiles("#import-file", folder.path("discs/tower-1.dsk"));
  await other.getByText("not a disc with saved games").waitFor();
  await other.setInputFiles("#import-file", folder.path("discs/tower-saves.dsk"));
  await logShows(other, "imported");
  assert.match(await answer(other, "load"), /The new stair/);
  await downloadAs(other, "#replay", folder.path("imported.replay"));
  folder.dedale("test", "imported.replay");

  // The older version knows nothing of the newer one's saved games.
  const older = await open(await browse(t), publish(folder, TOWER));
  await older.setInputFiles("#import-file", folder.path("discs/tower-saves.dsk"));
  await older.getByText("not a disc with saved games").waitFor();
});

test("a save that the browser refuses is written with the next turn", async (t) => {
  const [folder, context] = [scratch(t), await browse(t)];
  const url = publish(folder, TOWER);
  let page = await open(context, url);
  await type(page, "up");
  await page.evaluate(() => {
    window.transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await type(page, "save");
  await page.getByText("will not keep the game").waitFor();
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = window.transaction;
  });
  await type(page, "down", "look");
  await page.close();
  page = await open(context, url);
  assert.match(await answer(page, "load"), /The stair/);
});

test("a second tab takes the game over, and the first cannot undo its saves", async (t) => {
  const [folder, context] = [scratch(t), await browse(t)];
  const url = publish(folder, TOWER);
  const first = await open(context, url);
  await type(first, "take lamp");
  const second = await open(context, url);
  await type(second, "up", "save");
  await first.bringToFront();
  await first.getByRole("textbox").pressSequentially("save\n");
  await Promise.all([first.waitForEvent("load"), first.getByRole("button", { name: "Play here" }).click()]);
  await settled(first);
  await type(first, "down");
  assert.match(await answer(first, "load"), /The stair/);
});

test("in a sandboxed frame, the page says that it keeps nothing, and plays on", async (t) => {
  const folder = scratch(t);
  publish(folder, TOWER, "--author", "<b>Zoé</b>");
  writeFileSync(folder.path("host.html"), '<iframe sandbox="allow-scripts" src="tower.html" width="640" height="480">');
  const page = await (await browse(t)).newPage();
  await page.goto(folder.url("host.html"));
  const [frame] = page.mainFrame().childFrames();
  await frame.getByText("will not keep the game").waitFor();
  await type(frame, "up", "save", "down");
  assert.match(await answer(frame, "load"), /The stair/);

  assert.equal(await frame.textContent("h1"), '<i>Tower</i> & "co"');
  assert.equal(await frame.textContent("header .author"), "<b>Zoé</b>");
  assert.ok((await logText(frame)).includes("The foot. </script><img src=x>"));
});

test("a pad gives commands through the game's menus, and the replay has them", async (t) => {
  const [folder, context] = [scratch(t), await browse(t)];
  await context.addInitScript(() => {
    window.fire = { pressed: false };
    navigator.getGamepads = () => [null, { axes: [0, 0], buttons: [window.fire] }];
  });
  const page = await open(context, publish(folder, TOWER));
  await type(page, "look");
  // The menu's first item is the room's only exit.
  for (const wants of ["menu", "command"]) {
    await page.evaluate(async () => {
      for (let frame = 6; frame >= 0; frame--) {
        window.fire.pressed = frame > 0;
        await new Promise(requestAnimationFrame);
      }
    });
    await page.waitForSelector(`body[data-wants=${wants}]`);
  }
  await logShows(page, "The stair");
  await downloadAs(page, "#replay", folder.path("pad.replay"));
  assert.match(folder.read("pad.replay"), /^> up\nexpect room 2$/m);
  folder.dedale("test", "pad.replay");
});

test("the records that an earlier release left in a browser still open", async (t) => {
  const [folder, context] = [scratch(t), await browse(t)];
  const stored = gunzipSync(readFileSync(repository("tests/stored/tower-records.json.gz"))).toString();
  writeFileSync(folder.path("blank.html"), "");
  const blank = await context.newPage();
  await blank.goto(folder.url("blank.html"));
  await blank.evaluate(async (json) => {
    const records = JSON.parse(json, (_, value) => (value?.bytes ? new Uint8Array(value.bytes) : value));
    const opening = indexedDB.open("dedale", 1);
    opening.onupgradeneeded = () => {
      const games = opening.result.createObjectStore("games");
      for (const [key, value] of records) games.put(value, key);
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
  }, stored);

  const page = await open(context, publish(folder, EDITED, "--ifid", "TOWER-0001"));
  await logShows(page, "> drop lamp");
  assert.match(await answer(page, "look"), /The top.*LAMP/);
  assert.match(await answer(page, "load"), /The new stair/);
  assert.match(await answer(page, "i"), /LAMP/);
});
