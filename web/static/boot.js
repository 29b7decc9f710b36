// Runs inline before anything else: starts the downloads, and gives Python its host object.
import * as assets from "./assets.js";
import { build } from "./build.js";
import { embedded, offlineCopy } from "./copy.js";
import { byId } from "./elements.js";
import * as loading from "./loading.js";
import { morph } from "./morph.js";
import { isKept, keep, offline } from "./offline.js";
import * as preview from "./preview.js";
import * as welcome from "./welcome.js";

const MEASURED = ["python.wasm", "stdlib.zip", "app.zip"];
const DOWNLOAD_SHARE = 0.8;
const measuredSize = MEASURED.reduce((sum, name) => sum + build.assets[name].size, 0);
/** @param {number} count */
const onBytes = (count) => loading.advance((DOWNLOAD_SHARE * count) / measuredSize);

async function compile() {
  const response = await assets.open("python.wasm", onBytes);
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** @param {string} name */
async function importAsset(name) {
  if (!build.singleFile) return import(new URL(build.assets[name].url, location.href).href);
  return import(URL.createObjectURL(await (await assets.open(name)).blob()));
}

/** @param {unknown} error */
function explain(error) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream || error instanceof WebAssembly.CompileError) {
    return "This browser is too old, has WebAssembly turned off, or was sent a damaged file.";
  }
  const cause = String(Object(error).message ?? error).trim().split("\n").pop() ?? "";
  return /fetch|network|load failed|importing/i.test(cause) ? `Check your connection. (${cause})` : cause;
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  loading.fail(explain(error));
}

async function startPython() {
  const wasm = compile();
  const library = assets.open("stdlib.zip", onBytes).then((response) => response.blob());
  // The game that will open, by the address or the preview. After a wrong guess, Python fetches its own.
  const game = /^#sample=(.+)/.exec(location.hash)?.[1] ?? document.documentElement.dataset.game;
  const python = [library, assets.read("app.zip", onBytes), assets.readGame(game)];
  const stored = isKept() && assets.useStoredArchives();
  // The runtime gets as far as it can while the WebAssembly, which is most of the download, still arrives.
  const running = Promise.all([importAsset("runtime.js"), Promise.all(python), stored]).then(
    ([runtime, [stdlib, app, games]]) => runtime.start({ wasm, stdlib, archives: { "scarsheet.zip": app, ...games }, onError: fail }),
  );
  await Promise.all([wasm, running]);
  loading.advance(0.15);
}

window.scarsheet = {
  singleFile: build.singleFile,
  get embedded() {
    return embedded();
  },
  offline,
  offlineCopy,
  morph,
  /** @param {() => void} then */
  afterPaint: (then) => requestAnimationFrame(() => setTimeout(then)),
  keepPreview: preview.keep,
  asset: assets.read,
  module: importAsset,
  gzippedAssetNow: assets.readGzippedNow,
  ready() {
    loading.finish();
    welcome.finish();
    setTimeout(assets.fetchRestOfApp);
    keep();
  },
  fail: loading.fail,
};

// A version that cannot start cannot offer its update either, so Retry takes the newest.
loading.listen({ retry: offline.acceptUpdate });
if (welcome.isFirstScreen()) {
  welcome.show();
} else {
  byId("app").replaceChildren();
  byId("app").inert = true;
  if (preview.show()) loading.say("As you left it. Not ready for taps yet…");
}
startPython().catch(fail);
