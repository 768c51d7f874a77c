// Packages the extension as dedale.vsix, in the folder that is named on the command line, or else in target/.

import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const source = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(source, "../..");
const output = path.resolve(process.argv[2] ?? path.join(root, "target"));
const staged = path.join(output, "vscode");

await rm(staged, { recursive: true, force: true });
await mkdir(staged, { recursive: true });
const { files } = JSON.parse(await readFile(path.join(source, "package.json"), "utf8"));
const made = ["extension.cjs", "LICENSE.txt"];
for (const name of ["package.json", ...files].filter((name) => !made.includes(name))) {
  await cp(path.join(source, name), path.join(staged, name), { recursive: true });
}
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: [path.join(source, "src/extension.js")],
  outfile: path.join(staged, "extension.cjs"),
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  external: ["vscode"],
});

// The bundle holds the code of other packages, whose licences must go with it.
const packages = Object.keys(metafile.inputs).flatMap(
  (file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = [];
for (const folder of [".", ...new Set(packages)]) {
  for (const name of (await readdir(path.join(root, folder))).filter((name) => /^licen[cs]e/i.test(name))) {
    const owner = folder === "." ? "dedale" : path.basename(folder);
    licences.push(`==== ${owner}: ${name}\n\n${await readFile(path.join(root, folder, name), "utf8")}`);
  }
}
await writeFile(path.join(staged, "LICENSE.txt"), licences.join("\n\n"));

// The project has no public address to give as its repository.
const packagePath = path.join(output, "dedale.vsix");
await createVSIX({ cwd: staged, packagePath, dependencies: false, allowMissingRepository: true });
