// Gets the tests' browsers, in a process of its own so that a build can go on meanwhile.
import { chromiumPath, firefoxPath } from "./browsers.mjs";

await chromiumPath();
firefoxPath();
