// Starts `abdsl lsp`, which does all the work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("abdsl").get("path");
  // Art and icons too: adding a missing picture mends an error.
  const files = vscode.workspace.createFileSystemWatcher("**/*.{abd,yaml,png,jpg,jpeg,svg}");
  context.subscriptions.push(files);
  client = new LanguageClient(
    "abdsl",
    "abdsl",
    { command, args: ["lsp"] },
    {
      documentSelector: [
        { scheme: "file", language: "abdsl" },
        { scheme: "untitled", language: "abdsl" },
        { scheme: "file", pattern: "**/pack.yaml" },
      ],
      synchronize: { fileEvents: files },
    },
  );
  try {
    await client.start();
  } catch {
    const setting = "Open the setting";
    const message = `Could not run "${command} lsp". Set abdsl.path to where abdsl is installed.`;
    if ((await vscode.window.showErrorMessage(message, setting)) === setting) {
      vscode.commands.executeCommand("workbench.action.openSettings", "abdsl.path");
    }
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
