// Usage: node unlink.mjs NODE_MODULES OUT_FOLDER. Writes Pyodide's WebAssembly and its JavaScript, without
// the parts that only compiled packages would link to: much of C's and C++'s libraries, WebGL and SDL.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [modules, folder] = process.argv.slice(2);
/** @type {typeof import("binaryen")} */
const { default: binaryen } = await import(pathToFileURL(join(modules, "binaryen/index.js")).href);
/** @type {typeof import("terser")} */
const { minify } = await import(pathToFileURL(join(modules, "terser/main.js")).href);
/** @param {string} name */
const published = (name) => readFileSync(join(modules, "pyodide", name));

// Emscripten writes each of these lists once.
const EXPORT_NAMES = /(?<=var )_set_method_docstring,[^;]*/;
const EXPORTS = /(?<=function assignWasmExports\(wasmExports\)\{)[^}]*/;
const IMPORTS = /(?<=wasmImports=\{)[^}]*/;
// These come with each function of Emscripten's JavaScript library, and make it look used.
const ON_MODULE = /Module\["(\w+)"\]=\1;/g;
const SIGNATURE = /(?<=[;}])(\w+)\.sig="\w+";/g;
const C_API = /^Py/; // ctypes.pythonapi looks these up by name.
const COUNTS_REFERENCES = "hiwire_num_refs"; // For the benchmark.
// Binaryen may write any feature that it is allowed, so these are only what Pyodide already needs.
const FEATURES = /** @type {const} */ ([
  "BulkMemory",
  "BulkMemoryOpt",
  "CallIndirectOverlong",
  "ExceptionHandling",
  "Multivalue",
  "MutableGlobals",
  "NontrappingFPToInt",
  "ReferenceTypes",
  "SignExt",
]);

/**
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {(name: string) => boolean} isUsed
 */
function withoutUnusedExports(wasm, isUsed) {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(FEATURES.map((name) => binaryen.Features[name]).reduce((all, one) => all | one));
  for (const { name } of WebAssembly.Module.exports(new WebAssembly.Module(wasm))) {
    if (!isUsed(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return new Uint8Array(module.emitBinary());
}

/**
 * @param {string} list
 * @param {string} separator
 * @param {(item: string) => boolean} keep
 */
const filtered = (list, separator, keep) => list.split(separator).filter(keep).join(separator);

/** @param {string} code */
async function withoutUnusedLibrary(code) {
  const members = new Set((code.replace(ON_MODULE, "") + published("pyodide.mjs")).match(/(?<=[."])\w+/g));
  const given = new Set(code.match(IMPORTS)?.[0].match(/\w+/g));
  const loosened = code
    .replace(ON_MODULE, (line, name) => (members.has(name) ? line : ""))
    .replace(SIGNATURE, (line, name) => (given.has(name) ? line : ""))
    .replace(/(?<![.\w])eval\(/g, "(0,eval)(") // A direct eval could name anything, so nothing would be dropped.
    .replace("updateGOT(origExports);", ""); // It would give every export an address, for packages to link to.
  const compress = { defaults: false, unused: true, side_effects: true, passes: 8 };
  return (await minify(loosened, { module: true, mangle: false, compress })).code ?? "";
}

const script = published("pyodide.asm.mjs").toString();
const words = new Set((script.replace(EXPORT_NAMES, "").replace(EXPORTS, "") + published("pyodide.mjs")).match(/\w+/g));
/** @param {string} name */
const isCalled = (name) => words.has(name) || words.has(`_${name}`) || name === COUNTS_REFERENCES;
const wasm = withoutUnusedExports(published("pyodide.asm.wasm"), (name) => isCalled(name) || C_API.test(name));
const imported = new Set(WebAssembly.Module.imports(new WebAssembly.Module(wasm)).map(({ name }) => name));

const unlinked = script
  .replace(EXPORT_NAMES, (list) => filtered(list, ",", (name) => words.has(name) || isCalled(name.slice(1))))
  .replace(EXPORTS, (list) => filtered(list, ";", (line) => isCalled(line.split('wasmExports["')[1].split('"')[0])))
  .replace(IMPORTS, (list) => filtered(list, ",", (entry) => imported.has(entry.split(":")[0])));

writeFileSync(join(folder, "pyodide.asm.wasm"), wasm);
writeFileSync(join(folder, "pyodide.asm.mjs"), await withoutUnusedLibrary(unlinked));
