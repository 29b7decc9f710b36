// The runtime's files: fetched beside the hosted page, or carried as gzipped base85 in the single file.
import { fromBase85 } from "./base85.js";
import { build } from "./build.js";

/** @typedef {(count: number) => void} OnBytes */

const REST_OF_THE_APP = ["later.zip", ...Object.keys(build.assets).filter((name) => /^game-.+\.zip$/.test(name))];
/** @type {Record<string, string>} */
const blobUrls = {};
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} name */
export const carried = (name) => document.getElementById(`carried:${name}`)?.textContent ?? "";

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.fromBase64?.(text) ?? fromBinaryString(atob(text));
}

/** @param {string} text */
function fromBinaryString(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** @param {Response} response */
const gunzip = (response) => response.body?.pipeThrough(new DecompressionStream("gzip"));

/**
 * The asset as the server holds it. `onBytes` hears of each chunk that arrives.
 * @param {string} name
 * @param {OnBytes} [onBytes]
 */
export async function download(name, onBytes) {
  const response = await fetch(build.assets[name].url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  // A broken download is reported by whoever reads the response itself.
  if (onBytes) count(response.clone(), onBytes).catch(() => {});
  return response;
}

/**
 * @param {Response} response
 * @param {OnBytes} onBytes
 */
async function count(response, onBytes) {
  const reader = response.body?.getReader();
  for (let chunk; reader && !(chunk = await reader.read()).done; ) onBytes(chunk.value.length);
}

export async function wholeFile() {
  await parsed;
  if (!carried("end")) throw new Error("This file is incomplete. Copy or download it again.");
}

/**
 * The asset's content, as a Response.
 * @param {string} name
 * @param {OnBytes} [onBytes]
 */
export async function open(name, onBytes) {
  const { gzipped, size, type = "application/octet-stream" } = build.assets[name];
  if (build.singleFile) {
    await wholeFile();
    onBytes?.(size);
    const bytes = fromBase85(carried(name));
    const content = isGzip(bytes) ? gunzip(new Response(bytes)) : bytes; // copy.js says when it is not.
    return new Response(content, { headers: { "Content-Type": type } });
  }
  const response = await download(name, onBytes);
  return gzipped ? new Response(gunzip(response)) : response;
}

/**
 * @param {string} name
 * @param {OnBytes} [onBytes]
 */
export async function read(name, onBytes) {
  return new Uint8Array(await (await open(name, onBytes)).arrayBuffer());
}

/**
 * Let `readGzippedNow` read Python's archives offline, once the service worker has stored them. A blocking
 * request bypasses the service worker in Chromium and WebKit, but it can read a blob.
 */
export async function useStoredArchives() {
  /** @param {string} name */
  async function use(name) {
    const stored = name in blobUrls ? undefined : await caches.match(build.assets[name].url);
    if (stored) blobUrls[name] = URL.createObjectURL(await stored.blob());
  }
  // This fails where storage is blocked, or the page is not on https. The server is asked instead.
  await Promise.allSettled([...REST_OF_THE_APP, "library.zip"].map(use));
}

/**
 * Fetch an archive for `readGzippedNow`. After a failure, the import that needs it asks again.
 * @param {string} name
 */
async function fetchAhead(name) {
  if (build.singleFile || name in blobUrls || !(name in build.assets)) return;
  const arriving = download(name).then((response) => response.arrayBuffer());
  const bytes = new Uint8Array(await arriving.catch(() => new ArrayBuffer(0)));
  // A network's sign-in page must not be kept in its place.
  if (isGzip(bytes)) blobUrls[name] = URL.createObjectURL(new Blob([bytes]));
}

/**
 * A built-in game's archive by its name, or nothing. The import that needs it asks again.
 * @param {string | undefined} game
 */
export async function readGame(game) {
  const name = `game-${game}.zip`;
  return read(name).then((bytes) => ({ [name]: bytes }), () => ({}));
}

/** @param {string | undefined} game */
export const fetchGame = (game) => fetchAhead(`game-${game}.zip`);

/** The connection, or this version of the site, may be gone by the time that these are needed. */
export const fetchRestOfApp = () => REST_OF_THE_APP.forEach(fetchAhead);

/**
 * A gzipped asset, still gzipped, without waiting: an `import` statement cannot await.
 * @param {string} name
 */
export function readGzippedNow(name) {
  if (build.singleFile) return fromBase85(carried(name));
  const request = new XMLHttpRequest();
  request.open("GET", blobUrls[name] ?? build.assets[name].url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`The server answered ${request.status} for ${name}.`);
  return fromBinaryString(request.responseText);
}
