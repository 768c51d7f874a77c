// The commands that run dedale on the current game, each as a task in the terminal panel.

import path from "node:path";
import * as vscode from "vscode";
import { commandLine, tr } from "./dedale.js";

/** @import { Server } from "./server.js" */
/** @typedef {(entry: string, isGame: boolean) => Promise<string[] | undefined> | string[]} Arguments */

/** @type {Record<string, Arguments>} */
const COMMANDS = {
  "dedale.play": (entry, isGame) => [isGame ? "play" : "run", entry],
  "dedale.playInTerminal": (entry, isGame) => [isGame ? "play" : "run", entry, "--terminal"],
  "dedale.solve": (entry) => ["solve", entry],
  "dedale.publish": async (entry) => {
    const { dir, name } = path.parse(entry);
    const output = await vscode.window.showSaveDialog({
      defaultUri: vscode.Uri.file(path.join(dir, `${name}.html`)),
      filters: { [tr("Web page", "Page web")]: ["html"], [tr("Archive for itch.io", "Archive pour itch.io")]: ["zip"] },
    });
    return output && ["publish", entry, "-o", output.fsPath];
  },
};

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
export function registerCommands(server) {
  return Object.entries(COMMANDS).map(([name, argumentsFor]) =>
    vscode.commands.registerCommand(name, async (/** @type {unknown} */ file) => {
      const project = await server.requireProject(file instanceof vscode.Uri ? file : undefined);
      const entry = project && vscode.Uri.parse(project.entry);
      const words = entry && (await argumentsFor(entry.fsPath, project.isGame));
      if (words) {
        await vscode.workspace.saveAll();
        await vscode.tasks.executeTask(task(words, entry));
      }
    }),
  );
}

/**
 * @param {string[]} words
 * @param {vscode.Uri} entry
 * @returns {vscode.Task}
 */
function task(words, entry) {
  const { command, args } = commandLine(...words);
  const execution = new vscode.ProcessExecution(command, args, { cwd: path.dirname(entry.fsPath) });
  const scope = vscode.workspace.getWorkspaceFolder(entry) ?? vscode.TaskScope.Workspace;
  const name = `${words[0]} ${path.basename(entry.fsPath)}`;
  const made = new vscode.Task({ type: "dedale", line: words.join(" ") }, scope, name, "dedale", execution, []);
  made.presentationOptions = { clear: true, focus: words.includes("--terminal"), showReuseMessage: false };
  return made;
}
