// The parts of the extension that need no VS Code: its package, its snippets, and its reading of `dedale test`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { readVerdicts } from "../../editors/vscode/src/verdicts.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), "dedale-editor-"));
after(() => rmSync(folder, { recursive: true }));
const json = (name) => JSON.parse(readFileSync(path.join(root, "editors/vscode", name), "utf8"));
const run = (program, ...words) => spawnSync(program, words, { cwd: folder, encoding: "utf8" });
const dedale = (...words) =>
  run(process.env.DEDALE ?? path.join(root, "target/debug/dedale"), "--lang", "en", ...words);

test("vsce packages the extension with no warning", () => {
  const { status, stdout, stderr } = run(process.execPath, path.join(root, "editors/vscode/build.mjs"), folder);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.doesNotMatch(stdout, /warn/i);
  assert.ok(existsSync(path.join(folder, "dedale.vsix")));
  const { main, contributes } = json("package.json");
  const named = [...contributes.grammars, ...contributes.snippets, ...contributes.languages];
  for (const name of [main, ...named.map((it) => it.path ?? it.configuration)]) {
    assert.ok(existsSync(path.join(folder, "vscode", name)), name);
  }
});

test("every text of the manifest is in both languages", () => {
  const used = [...JSON.stringify(json("package.json")).matchAll(/"%([\w.]+)%"/g)].map((it) => it[1]).sort();
  assert.deepEqual(Object.keys(json("package.nls.json")).sort(), used);
  assert.deepEqual(Object.keys(json("package.nls.fr.json")).sort(), used);
});

test("the script's snippets make a game, in each language", () => {
  // The snippets alternate between English and French, and the first of each starts a game.
  const bodies = Object.values(json("snippets/avg.json")).map(({ body }) => body.join("\n"));
  for (const parity of [0, 1]) {
    const script = bodies.filter((_, index) => index % 2 === parity).join("\n");
    writeFileSync(path.join(folder, "made.avg"), script.replace(/\$\{\d:([^}]*)\}|\$0/g, "$1"));
    const errors = JSON.parse(dedale("check", "--json", "made.avg").stdout).filter((it) => it.severity === "error");
    assert.deepEqual(errors, []);
  }
});

test("the test panel reads each verdict, and the place of a failure", () => {
  writeFileSync(path.join(folder, "a.asm"), " org &4000\n jr $\n");
  writeFileSync(path.join(folder, "good one.replay"), "load a.asm\nexpect mem &4000 = &18\n");
  writeFileSync(path.join(folder, "bad.replay"), "load a.asm\n\nexpect mem &4000 = 0\n");
  const verdicts = readVerdicts(dedale("test", "--", "good one.replay", "bad.replay").stdout);
  const [bad, good] = verdicts.sort((one, other) => one.passed - other.passed);
  assert.deepEqual([verdicts.length, good.passed, good.title, good.report], [2, true, "good one.replay", ""]);
  assert.deepEqual([bad.passed, bad.place], [false, { file: "bad.replay", line: 3, column: 1 }]);
});
