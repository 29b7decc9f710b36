// The interpreter that PyScript loads: Pyodide, started on the files that boot.js has fetched.
import engine from "polyscript/pyodide-engine";
import { loadPyodide as load } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

export { version } from "pyodide";

/** @typedef {{ wasm: WebAssembly.Module, stdlib: Uint8Array<ArrayBuffer>, app: Uint8Array }} Files */
/** @typedef {Files & { resolve: () => void, reject: (error: unknown) => void }} Supplied */

const APP = "/lib/scarsheet.zip";
const NOWHERE = "supplied:/";
/** @type {(files: Supplied) => void} */
let onSupplied;
/** @type {Promise<Supplied>} */
const supplied = new Promise((resolve) => (onSupplied = resolve));

// Pyodide switches stacks (JSPI) where it finds these, which now and then crashes a Chromium tab.
for (const name of ["Suspending", "Suspender"]) Reflect.deleteProperty(WebAssembly, name);

// PyScript imports `loadPyodide` from this address, which is otherwise a CDN's.
engine.module = () => import.meta.url;

/**
 * @param {Files} files
 * @returns {Promise<void>}
 */
export const supply = (files) => new Promise((resolve, reject) => onSupplied({ ...files, resolve, reject }));

/**
 * Pyodide takes addresses only, so answer its two requests for it. Returns the way back.
 * @param {Supplied} files
 */
function standIn({ wasm, stdlib, reject }) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const library = Object.assign(new Response(), { arrayBuffer: async () => stdlib.buffer });
  globalThis.fetch = async (url, ...rest) => (String(url).startsWith(NOWHERE) ? library : fetch(url, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instantiating = WebAssembly.instantiate(wasm, imports);
    instantiating.catch(reject); // Pyodide only logs this failure.
    return { module: wasm, instance: await instantiating };
  };
  return () => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

/** @param {import("pyodide").PyodideConfig} options */
export async function loadPyodide(options) {
  const files = await supplied;
  const loading = load({
    ...options,
    indexURL: NOWHERE,
    // @ts-expect-error Pyodide's type asks for a `version` that its own lock file does not have.
    lockFileContents: { info, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: APP },
    fsInit: (FS) => FS.writeFile(APP, files.app, { canOwn: true }),
  }).finally(standIn(files));
  loading.then(() => files.resolve(), files.reject);
  return loading;
}
