// The loading screen: progress, and a way out when Python cannot start.
import { byId } from "./elements.js";
import { PREVIEW_KEY } from "./preview.js";

const root = document.documentElement;
const screen = byId("boot");
const progress = /** @type {HTMLProgressElement} */ (byId("boot-progress"));
const STALLED_AFTER_MS = 30_000;
let stall = setTimeout(stalled, STALLED_AFTER_MS);

/** @param {number} share */
export function advance(share) {
  if (!screen.isConnected) return;
  progress.value += share;
  clearTimeout(stall);
  stall = setTimeout(stalled, STALLED_AFTER_MS);
}

/** A download that hangs never fails, so the ways out are offered while it may still finish. */
function stalled() {
  if (!screen.isConnected) return;
  say("This is taking a long time. Is the connection working?");
  showButtons();
}

function showButtons() {
  byId("boot-rescue").hidden = Object.keys(savedKeys()).length === 0;
  byId("boot-buttons").hidden = false;
}

/** @param {string} text */
export function say(text) {
  if (screen.isConnected) byId("boot-status").textContent = text;
}

export function finish() {
  screen.remove();
  byId("app").inert = false;
  root.removeAttribute("data-preview");
  root.removeAttribute("data-welcome");
  root.setAttribute("data-ready", "");
}

/**
 * Show the first reason given: later ones are its consequences.
 * @param {string} reason
 */
export function fail(reason) {
  if (!screen.isConnected) document.body.prepend(screen);
  if (!byId("boot-failure").hidden) return;
  if (root.hasAttribute("data-ready")) byId("boot-verdict").textContent = "Scarsheet has stopped.";
  root.removeAttribute("data-preview");
  root.removeAttribute("data-welcome");
  root.removeAttribute("data-ready");
  byId("app").inert = true;
  document.querySelector("dialog")?.close?.();
  byId("boot-reason").textContent = reason;
  byId("boot-loading").hidden = true;
  byId("boot-failure").hidden = false;
  showButtons();
}

function savedKeys() {
  try {
    const saved = Object.entries(localStorage);
    return Object.fromEntries(saved.filter(([key]) => key.startsWith("scarsheet:") && key !== PREVIEW_KEY));
  } catch {
    return {};
  }
}

function rescue() {
  const text = JSON.stringify({ format: "scarsheet-storage", version: 1, keys: savedKeys() });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `scarsheet-data-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
}

/** @param {{ retry: () => void }} ways */
export function listen({ retry }) {
  byId("boot-retry").addEventListener("click", retry);
  byId("boot-rescue").addEventListener("click", rescue);
}
