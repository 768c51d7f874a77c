// Shows the game's map beside the script. It follows the unsaved text, and a click opens a room.

import { randomUUID } from "node:crypto";
import path from "node:path";
import * as vscode from "vscode";
import { tr } from "./dedale.js";
import { isOurs } from "./server.js";

/** @import { Location } from "vscode-languageclient" */
/** @import { Server } from "./server.js" */
/** @typedef {{ svg: string, rooms: { id: string, location: Location }[] }} GameMap */

/** The map is drawn again once typing has paused for this long. */
const PAUSE_MS = 400;

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
export function registerMap(server) {
  /** @type {Map<string, vscode.WebviewPanel>} */
  const panels = new Map();
  const show = async (/** @type {unknown} */ file) => {
    const entry = (await server.requireProject(file instanceof vscode.Uri ? file : undefined))?.entry;
    if (entry && panels.has(entry)) {
      panels.get(entry)?.reveal(undefined, true);
    } else if (entry) {
      const panel = openPanel(vscode.Uri.parse(entry), server);
      panels.set(entry, panel);
      panel.onDidDispose(() => panels.delete(entry));
    }
  };
  return [vscode.commands.registerCommand("dedale.showMap", show)];
}

/**
 * @param {vscode.Uri} entry
 * @param {Server} server
 * @returns {vscode.WebviewPanel}
 */
function openPanel(entry, server) {
  const title = `${tr("Map of", "Carte de")} ${path.basename(entry.fsPath)}`;
  const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  const options = { enableScripts: true, localResourceRoots: [] };
  const panel = vscode.window.createWebviewPanel("dedale.map", title, place, options);
  /** @type {GameMap | undefined} The last map that could be drawn. */
  let map;
  /** @type {NodeJS.Timeout | undefined} */
  let timer;

  const draw = async () => {
    const drawn = /** @type {GameMap | null} */ (await server.ask("dedale/map", entry));
    map = drawn ?? map;
    const note = tr(
      "The map is drawn for a game that has no error.",
      "La carte n'est dessinée que pour un jeu sans erreur.",
    );
    panel.webview.postMessage({ svg: map?.svg ?? "", note: drawn ? "" : note });
  };
  const listeners = [
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (isOurs(document) && panel.visible) {
        clearTimeout(timer);
        timer = setTimeout(draw, PAUSE_MS);
      }
    }),
    // The page says when it is ready, which it is again each time that its tab comes to the front.
    panel.webview.onDidReceiveMessage((/** @type {{ room?: string }} */ { room }) => {
      const location = map?.rooms.find(({ id }) => id === room)?.location;
      return location ? reveal(location) : draw();
    }),
  ];
  panel.onDidDispose(() => {
    clearTimeout(timer);
    vscode.Disposable.from(...listeners).dispose();
  });
  panel.webview.html = page();
  return panel;
}

/**
 * @param {Location} location
 * @returns {Thenable<unknown>}
 */
function reveal({ uri, range: { start, end } }) {
  const selection = new vscode.Range(start.line, start.character, end.line, end.character);
  const viewColumn = vscode.window.visibleTextEditors[0]?.viewColumn ?? vscode.ViewColumn.One;
  return vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection, viewColumn });
}

/** @returns {string} */
function page() {
  const nonce = randomUUID();
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-${nonce}'">
<style>
  #fit:checked ~ main svg { max-width: 100%; height: auto; }
  [id^="room-"] { cursor: pointer; }
  #note { color: var(--vscode-editorWarning-foreground); }
  main { margin-top: 0.5em; }
</style>
<input id="fit" type="checkbox" checked><label for="fit">${tr("Fit the width", "Ajuster à la largeur")}</label>
<span id="note" role="status"></span>
<main></main>
<script nonce="${nonce}">
  const editor = acquireVsCodeApi();
  addEventListener("message", ({ data }) => {
    document.querySelector("main").innerHTML = data.svg;
    document.querySelector("#note").textContent = data.note;
  });
  addEventListener("click", ({ target }) => {
    const room = target.closest('[id^="room-"]');
    if (room) editor.postMessage({ room: room.id });
  });
  editor.postMessage({});
</script>`;
}
