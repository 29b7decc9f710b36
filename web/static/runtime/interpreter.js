// The interpreter that PyScript loads: Pyodide, started on the files that boot.js has fetched.
import engine from "polyscript/pyodide-engine";
import { loadPyodide as load } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

export { version } from "pyodide";

/** @typedef {{ wasm: Promise<WebAssembly.Module>, stdlib: Blob, archives: Record<string, Uint8Array> }} Files */
/** @typedef {Files & { resolve: () => void, reject: (error: unknown) => void }} Supplied */

const APP = "/lib/scarsheet.zip";
/** @type {(files: Supplied) => void} */
let onSupplied;
/** @type {Promise<Supplied>} */
const supplied = new Promise((resolve) => (onSupplied = resolve));

// Pyodide switches stacks (JSPI) where it finds these, which now and then crashes a Chromium tab.
for (const name of ["Suspending", "Suspender"]) Reflect.deleteProperty(WebAssembly, name);

// PyScript imports `loadPyodide` from this address, which is otherwise a CDN's. Its `interpreter` setting
// does the same, but refuses the blob: address that this module has in the single file.
engine.module = () => import.meta.url;

/**
 * @param {Files} files
 * @returns {Promise<void>}
 */
export const supply = (files) => new Promise((resolve, reject) => onSupplied({ ...files, resolve, reject }));

/**
 * Have Pyodide use the WebAssembly that boot.js compiled as it arrived. Returns a function that undoes this.
 * @param {Supplied} files
 */
function useCompiled({ wasm, reject }) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instantiating = WebAssembly.instantiate(await wasm, imports);
    instantiating.catch(reject); // Pyodide only logs this failure.
    return { module: await wasm, instance: await instantiating };
  };
  return () => (WebAssembly.instantiateStreaming = instantiateStreaming);
}

/** @param {import("pyodide").PyodideConfig} options */
export async function loadPyodide(options) {
  const files = await supplied;
  const stdLibURL = URL.createObjectURL(files.stdlib);
  const loading = load({
    ...options,
    indexURL: "data:,", // Pyodide asks for its WebAssembly under this address. The answer is not used.
    stdLibURL,
    // @ts-expect-error Pyodide's type asks for a `version` that its own lock file does not have.
    lockFileContents: { info, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: APP },
    async fsInit(FS) {
      for (const [name, bytes] of Object.entries(files.archives)) FS.writeFile(`/lib/${name}`, bytes, { canOwn: true });
    },
  }).finally(useCompiled(files));
  loading.then(() => files.resolve(), files.reject).finally(() => URL.revokeObjectURL(stdLibURL));
  return loading;
}
