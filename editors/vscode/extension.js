// @ts-check
const vscode = require("vscode");

/**
 * @param {vscode.ExtensionContext} context
 * @returns {void}
 */
exports.activate = (context) => {
  /** @type {vscode.DebugAdapterDescriptorFactory} */
  const factory = {
    createDebugAdapterDescriptor(session) {
      const command = vscode.workspace.getConfiguration("dedale").get("command", "dedale");
      return new vscode.DebugAdapterExecutable(command, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
    },
  };
  context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("dedale", factory));
};
