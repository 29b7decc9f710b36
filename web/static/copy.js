// Assembles the single file in the browser, as web/site/page.py does at build time.
import { carried, download, fromBase64, open } from "./assets.js";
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

/** @param {string} name */
async function packed(name) {
  if (build.singleFile) return carried(name);
  const { body } = await download(name);
  const gzipped = build.assets[name].gzipped ? body : body?.pipeThrough(new CompressionStream("gzip"));
  return toBase64(await new Response(gzipped).blob());
}

/**
 * Base64 holds no "<", so nothing that is carried can close its element.
 * @param {string} name
 * @param {string} base64
 */
const element = (name, base64) => `<script type="text/plain" id="carried:${name}">${base64}</script>\n`;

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
