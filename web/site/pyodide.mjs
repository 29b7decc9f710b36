// Usage: node pyodide.mjs NODE_MODULES FOLDER [STDLIB_ZIP]. Runs inside.py on FOLDER, in the page's Python.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, folder, stdLibURL] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide/pyodide.mjs")).href);
// Column numbers are a fifth of the bytecode, and tracebacks have no source to point into.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL, env });
pyodide.mountNodeFS("/job", folder);
try {
  pyodide.runPython(readFileSync(new URL("inside.py", import.meta.url), "utf8"));
  await pyodide.runPythonAsync("await main()");
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
process.exit(); // The app may have left a timer running.
