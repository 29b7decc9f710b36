// PyScript and Pyodide as one module, which the single file can import from a blob.
import "./interpreter.js";
import { hooks } from "@pyscript/core";
import { supply } from "./interpreter.js";

export { loadPyodide, version } from "./interpreter.js";

/**
 * What PyScript hands to a hook.
 * @typedef {object} Running
 * @property {{ stderr: (output: unknown) => void }} io
 * @property {{ _api: { on_fatal: (error: unknown) => void } }} interpreter
 */

/**
 * Let PyScript run the page's Python on these files. Resolves once the interpreter is up.
 * @param {import("./interpreter.js").Files & { onError: (error: unknown) => void }} options
 */
export function start({ onError, ...files }) {
  hooks.main.onReady.add((/** @type {Running} */ { io, interpreter }) => {
    interpreter._api.on_fatal = onError; // After a crash, no tap would ever be answered.
    // PyScript catches an uncaught Python exception and passes it here.
    io.stderr = (output) => (output instanceof Error ? onError(output) : console.error(output));
  });
  // PyScript does not catch its own failures, which would leave the loading screen up for ever.
  const onRejection = (/** @type {PromiseRejectionEvent} */ { reason }) => onError(reason);
  addEventListener("unhandledrejection", onRejection);
  hooks.main.onReady.add(() => removeEventListener("unhandledrejection", onRejection));
  return supply(files);
}
