// Lists the workspace's replays in the test panel, and runs or debugs them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import * as vscode from "vscode";
import { commandLine, reportMissingProgram, tr } from "./dedale.js";
import { readVerdicts } from "./verdicts.js";

/** @import { Verdict } from "./verdicts.js" */
/** @typedef {vscode.TestItem & { uri: vscode.Uri }} Replay */

const REPLAYS = "**/*.replay";
/** The copies that failures leave, and the files in which macOS keeps attributes. */
const NOT_TESTS = /\/(dedale-failures|node_modules)\/|\/\._[^/]*$/;

/** @returns {vscode.Disposable[]} */
export function registerReplays() {
  const controller = vscode.tests.createTestController("dedale", "dedale");
  const add = (/** @type {vscode.Uri} */ uri) => {
    if (!NOT_TESTS.test(uri.path)) {
      const item = controller.createTestItem(uri.toString(), path.basename(uri.fsPath, ".replay"), uri);
      item.description = path.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, "");
      item.sortText = uri.path;
      item.range = new vscode.Range(0, 0, 0, 0);
      controller.items.add(item);
    }
  };
  controller.refreshHandler = async () => {
    const found = await vscode.workspace.findFiles(REPLAYS);
    controller.items.replace([]);
    found.forEach(add);
  };
  controller.refreshHandler(new vscode.CancellationTokenSource().token);
  const watcher = vscode.workspace.createFileSystemWatcher(REPLAYS, false, true);
  watcher.onDidCreate(add);
  watcher.onDidDelete((uri) => controller.items.delete(uri.toString()));

  const chosen = (/** @type {vscode.TestRunRequest} */ { include, exclude }) => {
    const items = include ?? [...controller.items].map(([, item]) => item);
    return /** @type {Replay[]} */ (items.filter((item) => !exclude?.includes(item)));
  };
  /** @type {(...options: string[]) => (request: vscode.TestRunRequest, token: vscode.CancellationToken) => Promise<void>} */
  const runner =
    (...options) =>
    async (request, token) => {
      const run = controller.createTestRun(request);
      await runReplays(chosen(request), options, run, token).catch(reportMissingProgram);
      run.end();
    };
  const { Run, Debug } = vscode.TestRunProfileKind;
  controller.createRunProfile(tr("Run", "Lancer"), Run, runner(), true);
  controller.createRunProfile(
    tr("Renew screens and transcripts", "Renouveler les écrans et les transcriptions"),
    Run,
    runner("--bless"),
  );
  controller.createRunProfile(tr("Debug", "Déboguer"), Debug, async (request) => {
    for (const { label, uri } of chosen(request)) {
      const configuration = { type: "dedale", request: "launch", name: label, program: uri.fsPath };
      await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri), configuration);
    }
  });
  return [controller, watcher];
}

/**
 * One process runs them all, so that each game is built once and every core is used.
 * @param {Replay[]} replays
 * @param {string[]} options
 * @param {vscode.TestRun} run
 * @param {vscode.CancellationToken} token
 * @returns {Promise<void>}
 */
async function runReplays(replays, options, run, token) {
  if (replays.length === 0) {
    return;
  }
  const cwd = vscode.workspace.getWorkspaceFolder(replays[0].uri)?.uri.fsPath ?? path.dirname(replays[0].uri.fsPath);
  const waiting = new Map(replays.map((replay) => [path.relative(cwd, replay.uri.fsPath), replay]));
  const { command, args } = commandLine("test", ...options);
  const child = spawn(command, [...args, "--", ...waiting.keys()], { cwd, env: { ...process.env, NO_COLOR: "1" } });
  token.onCancellationRequested(() => child.kill());
  for (const replay of replays) {
    run.started(replay);
  }

  const settle = (/** @type {Verdict} */ verdict) => {
    const name = [...waiting.keys()].find((name) => `${verdict.title} `.startsWith(`${name} `));
    const replay = waiting.get(name ?? "");
    if (name && replay) {
      waiting.delete(name);
      verdict.passed ? run.passed(replay) : run.failed(replay, failure(verdict, replay, cwd));
    }
  };
  const printed = { stdout: "", stderr: "" };
  for (const stream of /** @type {const} */ (["stdout", "stderr"])) {
    child[stream].setEncoding("utf8").on("data", (/** @type {string} */ text) => {
      printed[stream] += text;
      run.appendOutput(text.replace(/\r?\n/g, "\r\n"));
      readVerdicts(printed.stdout).slice(0, -1).forEach(settle);
    });
  }
  await once(child, "close");
  readVerdicts(printed.stdout).forEach(settle);
  for (const replay of waiting.values()) {
    token.isCancellationRequested ? run.skipped(replay) : run.errored(replay, new vscode.TestMessage(printed.stderr));
  }
}

/**
 * @param {Verdict} verdict
 * @param {Replay} replay
 * @param {string} cwd
 * @returns {vscode.TestMessage}
 */
function failure({ report, place }, replay, cwd) {
  const message = new vscode.TestMessage(report);
  const file = place ? vscode.Uri.file(path.resolve(cwd, place.file)) : replay.uri;
  message.location = new vscode.Location(file, new vscode.Position((place?.line ?? 1) - 1, (place?.column ?? 1) - 1));
  return message;
}
