// Usage: node icons.mjs NODE_MODULES OUT_FOLDER. Draws the home-screen icons and share.png.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, out] = process.argv.slice(2);
/** @type {typeof import("@resvg/resvg-wasm")} */
const { initWasm, Resvg } = createRequire(join(modules, "any.js"))("@resvg/resvg-wasm");
await initWasm(readFileSync(join(modules, "@resvg/resvg-wasm/index_bg.wasm")));

const rounded = readFileSync(new URL("../static/icons/icon.svg", import.meta.url), "utf8");
// A phone cuts its own shape out of these.
const square = rounded.replace(/ rx="\d+"/, "");
/** @type {Record<string, [string, number]>} */
const icons = { 192: [rounded, 192], 512: [rounded, 512], maskable: [square, 512], apple: [square, 180] };

for (const [name, [svg, value]] of Object.entries(icons)) {
  const png = new Resvg(svg, { fitTo: { mode: "width", value } }).render().asPng();
  writeFileSync(join(out, `icon-${name}.png`), png);
}

const share = readFileSync(new URL("../static/icons/share.svg", import.meta.url), "utf8");
// A pinned font, so that every machine draws the same words.
const fontBuffers = [400, 700].map((weight) =>
  readFileSync(join(modules, `@fontsource/lora/files/lora-latin-${weight}-normal.woff2`)),
);
const picture = new Resvg(share.replace("<!-- logo -->", rounded), {
  fitTo: { mode: "width", value: 1200 },
  font: { fontBuffers },
});
writeFileSync(join(out, "share.png"), picture.render().asPng());
