// The package as `npm pack` writes it, installed without Rust, and the examples on top of it.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { useBrowser } from "../support/browser.mjs";
import { root, scratch } from "../support/disk.mjs";
import { basics } from "./installed/basics.mjs";
import { plainPortal, reactPortal } from "./installed/examples.mjs";
import { serverSide, types, viteLibrary } from "./installed/tooling.mjs";
import { emptyProject, install, pack, withoutCargo } from "./support/npm.mjs";

const tarball = await pack();
const project = emptyProject();
await install(project, tarball, withoutCargo());
const open = await useBrowser();

function copyExample(name, to) {
  const filter = (path) => !["node_modules", "dist", "package-lock.json"].includes(basename(path));
  cpSync(join(root, "examples", name), to, { recursive: true, filter });
  return to;
}

test("the package has no runtime dependency", () => {
  const modules = join(project, "node_modules");
  const manifest = JSON.parse(readFileSync(join(modules, "parqcheck/package.json"), "utf8"));
  const kinds = Object.keys(manifest).filter((key) => /dependencies$/i.test(key));
  assert.deepEqual(kinds, ["devDependencies"]);
  const installed = readdirSync(modules).filter((name) => !name.startsWith("."));
  assert.deepEqual(installed, ["parqcheck"]);
});

test("installed from the tarball", async (t) => {
  await basics(t, project, open);
  await t.test("importing it on a server does no harm", () => serverSide(project));
  await t.test("its types check in a strict project", () => types(project));
  await t.test("the plain portal", (t) => plainPortal(t, copyExample("plain", project), open));
});

test("installed with React and Vite", async (t) => {
  const app = copyExample("react", scratch());
  await install(app, tarball, withoutCargo());
  await t.test("the React portal", (t) => reactPortal(t, app, open));
  await t.test("the library and the element work side by side in a build", (t) => viteLibrary(t, app, open));
});
