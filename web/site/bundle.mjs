// Usage: node bundle.mjs NODE_MODULES OUT_FOLDER [PYODIDE_FOLDER]. Bundles the page's JavaScript.
// docs/runtime.md gives the reason for each change that it makes to PyScript.
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [modules, outdir, pyodide = join(modules, "pyodide")] = process.argv.slice(2);
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(join(modules, "any.js"))("esbuild");
/** @param {string} name */
const source = (name) => fileURLToPath(new URL(`../static/${name}`, import.meta.url));
/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, nodePaths: [modules], outdir, logLevel: "error", target: "es2022" };

/** @type {import("esbuild").Plugin} */
const standIns = {
  name: "stand-ins",
  setup(build) {
    /** @type {(filter: RegExp, path: string) => void} */
    const replace = (filter, path) => build.onResolve({ filter }, () => ({ path }));
    replace(/^\.\/stdlib\/pyscript\.js$/, source("runtime/source.js"));
    replace(/^@webreflection\/idb-map(\/sync)?$/, source("runtime/database.js"));
    replace(/^polyscript\/pyodide-engine$/, join(modules, "polyscript/esm/interpreter/pyodide.js"));
    replace(/^pyodide\/pyodide\.asm\.mjs$/, join(pyodide, "pyodide.asm.mjs"));
    // Node's modules, and the libraries that PyScript loads on demand: an editor, a terminal, TOML and zip.
    const neverLoaded = /^(node:|ws$)|\/3rd-party\/\w/;
    build.onResolve({ filter: neverLoaded }, ({ path }) => ({ path, external: true }));
    // Always the pinned packages, even where a checkout has a node_modules of its own.
    build.onResolve({ filter: /^[@\w]/ }, ({ path, kind, importer }) =>
      importer.startsWith(source("")) ? build.resolve(path, { kind, resolveDir: modules }) : undefined,
    );
  },
};

await esbuild.build({ ...common, entryPoints: [source("boot.js")], minify: true, plugins: [standIns] });
await esbuild.build({
  ...common,
  entryPoints: { runtime: source("runtime/main.js") },
  format: "esm",
  minify: true,
  plugins: [standIns],
});
await esbuild.build({
  ...common,
  entryPoints: { relay: source("relay/main.js") },
  format: "esm",
  minify: true,
  plugins: [standIns],
});
