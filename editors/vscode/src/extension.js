// The extension's entry point. It also decides which documents are dedale's.

import * as vscode from "vscode";
import { registerCommands } from "./commands.js";
import { registerDebugger } from "./debugging.js";
import { registerMap } from "./map.js";
import { registerReplays } from "./replays.js";
import { isOurs, Server } from "./server.js";

/** @type {Server | undefined} */
let running;

/**
 * @param {vscode.ExtensionContext} context
 * @returns {void}
 */
export function activate(context) {
  const server = new Server();
  running = server;
  /** The `.asm` files that have been looked at, so that a language that the user then picks stays. */
  const examined = new Set();

  /** @param {vscode.TextDocument} document */
  const notice = async (document) => {
    const { uri } = document;
    if (isOurs(document)) {
      await server.start();
    } else if (/\.(asm|z80)$/i.test(uri.path) && !examined.has(uri.path)) {
      examined.add(uri.path);
      if (await isZ80ForDedale(document, server)) {
        await vscode.languages.setTextDocumentLanguage(document, "dedale-z80");
      } else {
        examined.delete(uri.path);
      }
    }
  };
  const updateMenus = () => {
    const document = vscode.window.activeTextEditor?.document;
    vscode.commands.executeCommand("setContext", "dedale.isOurs", document !== undefined && isOurs(document));
  };

  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument((document) => notice(document).then(updateMenus)),
    vscode.workspace.onDidSaveTextDocument((document) => notice(document).then(updateMenus)),
    vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && examined.delete(uri.path)),
    vscode.window.onDidChangeActiveTextEditor(updateMenus),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("dedale") && server.restart()),
    vscode.commands.registerCommand("dedale.restartServer", () => server.restart()),
    ...registerCommands(server),
    ...registerDebugger(server),
    ...registerMap(server),
    ...registerReplays(),
  );
  vscode.workspace.textDocuments.forEach(notice);
  updateMenus();
}

/** @returns {Promise<void> | undefined} */
export function deactivate() {
  return running?.stop();
}

/**
 * Assembly is claimed only if no other extension has it, and if it uses dedale's drivers, belongs to a
 * game or is run by a replay.
 * @param {vscode.TextDocument} document
 * @param {Server} server
 * @returns {Promise<boolean>}
 */
async function isZ80ForDedale(document, server) {
  if (document.languageId !== "plaintext") {
    return false;
  }
  // The debugger sends the engine's sources itself.
  if (document.uri.scheme === "debug") {
    return vscode.debug.activeDebugSession?.type === "dedale";
  }
  return document.uri.scheme === "file" && (await server.projectOf(document.uri))?.isForDedale === true;
}
