// Assembles the single file in the browser, as web/site/page.py does at build time.
import { carried, download, fromBase64, open } from "./assets.js";
import { toBase85 } from "./base85.js";
import { build } from "./build.js";

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * Safari 16.4 and 16.5 can lose the end of what they compress (WebKit bug 254021). A whole gzip ends with
 * the size of its content. If this one does not, the content is carried as it is.
 * @param {Blob} content
 */
async function compress(content) {
  const gzipped = await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const statedSize = new DataView(await gzipped.slice(-4).arrayBuffer()).getUint32(0, true);
  return statedSize === content.size ? gzipped : content;
}

/** @param {string} name */
async function packed(name) {
  if (build.singleFile) return carried(name);
  const served = await (await download(name)).blob();
  const gzipped = build.assets[name].gzipped ? served : await compress(served);
  return new TextDecoder().decode(toBase85(new Uint8Array(await gzipped.arrayBuffer())));
}

/**
 * Neither base64 nor this base85 holds a "<", so nothing carried can close its element.
 * @param {string} name
 * @param {string} encoded
 */
const element = (name, encoded) => `<script type="text/plain" id="carried:${name}">${encoded}</script>\n`;

/**
 * The whole app as one HTML file that carries `text`.
 * @param {string} text
 */
export async function offlineCopy(text) {
  const shell = await (await open("shell.html")).text();
  const end = shell.lastIndexOf("</body>");
  const parts = await Promise.all(Object.keys(build.assets).map(async (name) => element(name, await packed(name))));
  if (text) parts.push(element("embedded", await toBase64(new Blob([text]))));
  return new Blob([shell.slice(0, end), ...parts, element("end", "end"), shell.slice(end)], { type: "text/html" });
}

export function embedded() {
  const base64 = carried("embedded");
  return base64 ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(fromBase64(base64)) : null;
}
