// Runs `dedale lsp`, and asks it the questions that are not part of the protocol.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { commandLine, reportMissingProgram, settings, tr } from "./dedale.js";

/** @typedef {{ entry: string, isGame: boolean, isForDedale: boolean }} Project */

const OWN_LANGUAGES = ["dedale-script", "dedale-replay", "dedale-z80"];

/**
 * Whether a document is surely dedale's. A YAML file is a scenario if it has rooms.
 * @param {vscode.TextDocument} document
 * @returns {boolean}
 */
export function isOurs(document) {
  const isScenario = document.languageId === "yaml" && /^["']?(rooms|salles)["']? *:/im.test(document.getText());
  return document.uri.scheme === "file" && (isScenario || OWN_LANGUAGES.includes(document.languageId));
}

/** The server starts when it is first needed, so that other people's YAML and assembly cost nothing. */
export class Server {
  /** @type {Promise<LanguageClient | undefined> | undefined} */
  #client;
  #log = vscode.window.createOutputChannel("dedale", { log: true });

  /** @returns {Promise<LanguageClient | undefined>} `undefined` if the program cannot be started. */
  start() {
    this.#client ??= this.#launch();
    return this.#client;
  }

  /** @returns {Promise<LanguageClient | undefined>} */
  async #launch() {
    const program = commandLine("lsp");
    try {
      // The client would report a missing program three times over, and without a remedy.
      await promisify(execFile)(program.command, ["lsp", "--help"]);
    } catch (cause) {
      reportMissingProgram(cause);
      return undefined;
    }
    const client = new LanguageClient("dedale", "dedale", program, {
      documentSelector: [...OWN_LANGUAGES, "yaml"].map((language) => ({ scheme: "file", language })),
      initializationOptions: { solverSeconds: settings().get("solverSeconds") },
      outputChannel: this.#log,
    });
    await client.start();
    return client;
  }

  /** @returns {Promise<void>} */
  async stop() {
    const client = this.#client;
    this.#client = undefined;
    await (await client)?.dispose();
  }

  /** @returns {Promise<void>} */
  async restart() {
    if (this.#client) {
      await this.stop();
      await this.start();
    }
  }

  /**
   * @param {string} method
   * @param {vscode.Uri} file
   * @returns {Promise<unknown>}
   */
  async ask(method, file) {
    const client = await this.start();
    return client?.sendRequest(method, { textDocument: { uri: client.code2ProtocolConverter.asUri(file) } });
  }

  /**
   * The game or the program that a file is a part of.
   * @param {vscode.Uri} file
   * @returns {Promise<Project | undefined>}
   */
  async projectOf(file) {
    return /** @type {Project | null} */ (await this.ask("dedale/project", file)) ?? undefined;
  }

  /**
   * The project of a file, or else of the one being edited. If there is none, the user is told.
   * @param {vscode.Uri} [file]
   * @returns {Promise<Project | undefined>}
   */
  async requireProject(file = vscode.window.activeTextEditor?.document.uri) {
    // The program may have been installed since it last failed to start.
    if (!(await this.#client)) {
      this.#client = undefined;
    }
    const project = file && (await this.projectOf(file));
    if (!project && (await this.start())) {
      vscode.window.showInformationMessage(
        tr("Open a script, a scenario or Z80 source first.", "Ouvrez d'abord un script, un scénario ou un source Z80."),
      );
    }
    return project;
  }
}
