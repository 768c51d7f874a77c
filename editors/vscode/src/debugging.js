// Starts `dedale dap`, and lets F5 work without a `launch.json`.

import path from "node:path";
import * as vscode from "vscode";
import { commandLine } from "./dedale.js";

/** @import { Server } from "./server.js" */

/**
 * @param {Server} server
 * @returns {vscode.Disposable[]}
 */
export function registerDebugger(server) {
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory("dedale", {
      createDebugAdapterDescriptor(session) {
        const { command, args } = commandLine("dap");
        return new vscode.DebugAdapterExecutable(command, args, { cwd: session.workspaceFolder?.uri.fsPath });
      },
    }),
    vscode.debug.registerDebugConfigurationProvider("dedale", {
      async resolveDebugConfiguration(_, configuration) {
        if (configuration.program) {
          return configuration;
        }
        const file = vscode.window.activeTextEditor?.document;
        const isReplay = file?.languageId === "dedale-replay";
        const entry = isReplay ? file.uri.toString() : (await server.requireProject())?.entry;
        if (!entry) {
          return undefined;
        }
        const program = vscode.Uri.parse(entry).fsPath;
        // A replay plays by itself. Over a remote connection, a window would open on the other computer.
        const window = !isReplay && vscode.env.remoteName === undefined;
        const defaults = { type: "dedale", request: "launch", name: path.basename(program), window };
        return { ...defaults, ...configuration, program };
      },
    }),
  ];
}
