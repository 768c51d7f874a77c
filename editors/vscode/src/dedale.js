// What every part of the extension needs to know about the program.

import * as vscode from "vscode";

/**
 * Chooses between a text's two languages, as the user's editor is set.
 * @param {string} english
 * @param {string} french
 * @returns {string}
 */
export function tr(english, french) {
  return vscode.env.language.startsWith("fr") ? french : english;
}

/** @returns {vscode.WorkspaceConfiguration} */
export function settings() {
  return vscode.workspace.getConfiguration("dedale");
}

/**
 * The program and its arguments, to which the user's choice of language is added.
 * @param {string[]} words
 * @returns {{ command: string, args: string[] }}
 */
export function commandLine(...words) {
  const language = settings().get("language", "auto");
  return {
    command: settings().get("command", "dedale"),
    args: [...words, "--lang", language === "auto" ? tr("en", "fr") : language],
  };
}

/**
 * Says that the program could not be started, and offers its setting.
 * @param {unknown} cause
 * @returns {Promise<void>}
 */
export async function reportMissingProgram(cause) {
  const { command } = commandLine();
  const message = tr(
    `Cannot start "${command}". Install dedale on the path, or give its place in the settings. (${cause})`,
    `Impossible de lancer « ${command} ». Installez dedale, ou indiquez son chemin dans les paramètres. (${cause})`,
  );
  if (await vscode.window.showErrorMessage(message, tr("Open settings", "Ouvrir les paramètres"))) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "dedale.command");
  }
}
