// The interpreter that PyScript loads: Pyodide, started on the files that boot.js has fetched.
import engine from "polyscript/pyodide-engine";
import { loadPyodide as load } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

export { version } from "pyodide";

const APP = "/lib/scarsheet.zip";
const NOWHERE = "supplied:/";
let onSupplied;
const supplied = new Promise((resolve) => (onSupplied = resolve));

// PyScript imports `loadPyodide` from this address, which is otherwise a CDN's.
engine.module = () => import.meta.url;

export const supply = (files) => new Promise((resolve, reject) => onSupplied({ ...files, resolve, reject }));

/** Pyodide takes addresses only, so answer its two requests for it. Returns the way back. */
function standIn({ wasm, stdlib, reject }) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const library = { ok: true, arrayBuffer: () => stdlib.buffer };
  globalThis.fetch = async (url, ...rest) => (String(url).startsWith(NOWHERE) ? library : fetch(url, ...rest));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports).catch(reject),
  });
  return () => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

export async function loadPyodide(options) {
  const files = await supplied;
  const loading = load({
    ...options,
    indexURL: NOWHERE,
    lockFileContents: { info, packages: {} },
    createPyodideModule,
    env: { PYTHONPATH: APP },
    fsInit: (FS) => FS.writeFile(APP, files.app, { canOwn: true }),
  }).finally(standIn(files));
  loading.then(() => files.resolve(), files.reject);
  return loading;
}
