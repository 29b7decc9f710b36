// The runtime's files: fetched beside the hosted page, or carried as gzipped base64 in the single file.
import { build } from "./build.js";

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

export const carried = (name) => document.getElementById(`carried:${name}`)?.textContent;

export function fromBase64(text) {
  return Uint8Array.fromBase64?.(text) ?? fromBinaryString(atob(text));
}

function fromBinaryString(text) {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function gunzip(stream, type = "application/octet-stream") {
  const headers = { "Content-Type": type };
  return new Response(stream.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** The asset as the server holds it. `onBytes` hears of each chunk that arrives. */
export async function download(name, onBytes) {
  const response = await fetch(build.assets[name].url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  // A broken download is reported by whoever reads the response itself.
  if (onBytes) count(response.clone().body.getReader(), onBytes).catch(() => {});
  return response;
}

async function count(reader, onBytes) {
  for (let chunk; !(chunk = await reader.read()).done; ) onBytes(chunk.value.length);
}

export async function wholeFile() {
  await parsed;
  if (!carried("end")) throw new Error("This file is incomplete. Copy or download it again.");
}

/** The asset's content, as a Response. */
export async function open(name, onBytes) {
  const { gzipped, type, size } = build.assets[name];
  if (build.singleFile) {
    await wholeFile();
    onBytes?.(size);
    return gunzip(new Blob([fromBase64(carried(name))]).stream(), type);
  }
  const response = await download(name, onBytes);
  return gzipped ? gunzip(response.body) : response;
}

export async function read(name, onBytes) {
  return new Uint8Array(await (await open(name, onBytes)).arrayBuffer());
}

/** A gzipped asset, still gzipped, without waiting: an `import` statement cannot await. */
export function readGzippedNow(name) {
  if (build.singleFile) return fromBase64(carried(name));
  const request = new XMLHttpRequest();
  request.open("GET", build.assets[name].url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`The server answered ${request.status} for ${name}.`);
  return fromBinaryString(request.responseText);
}
