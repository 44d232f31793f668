// The package installed from a git URL, where `prepare` has to build it.
import { cpSync } from "node:fs";
import { basename, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { useBrowser } from "../support/browser.mjs";
import { root, scratch } from "../support/disk.mjs";
import { basics } from "./installed/basics.mjs";
import { emptyProject, install, run } from "./support/npm.mjs";

const open = await useBrowser();
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** A repository of the files as they are now, committed or not. Its `.gitignore` keeps all build output out. */
async function repository() {
  const directory = scratch();
  const filter = (path) => ![".git", "node_modules", "target"].includes(basename(path));
  cpSync(root, directory, { recursive: true, filter });
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args) => run(directory, "git", [...settings.flatMap((each) => ["-c", each]), ...args]);
  await git("init");
  await git("add", "--all");
  await git("commit", "--quiet", "--no-verify", "--message=Snapshot");
  return directory;
}

test("installed from a git URL", async (t) => {
  const project = emptyProject();
  await install(project, `git+${pathToFileURL(await repository())}`, { CARGO_TARGET_DIR: target });
  await basics(t, project, open);
});
