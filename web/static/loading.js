// The loading screen: progress, and a way out when Python cannot start.
import { PREVIEW_KEY } from "./preview.js";

const byId = (id) => document.getElementById(id);
const root = document.documentElement;
const screen = byId("boot");

export function advance(share) {
  if (screen.isConnected) byId("boot-progress").value += share;
}

export function say(text) {
  if (screen.isConnected) byId("boot-status").textContent = text;
}

export function finish() {
  screen.remove();
  byId("app").inert = false;
  root.removeAttribute("data-preview");
  root.setAttribute("data-ready", "");
}

/** Show the first reason given: later ones are its consequences. */
export function fail(reason) {
  if (!screen.isConnected) document.body.prepend(screen);
  if (!byId("boot-failure").hidden) return;
  root.removeAttribute("data-preview");
  root.removeAttribute("data-ready");
  byId("app").inert = true;
  byId("sheet").close?.();
  byId("boot-reason").textContent = reason;
  byId("boot-loading").hidden = true;
  byId("boot-rescue").hidden = Object.keys(savedKeys()).length === 0;
  byId("boot-failure").hidden = false;
}

function savedKeys() {
  try {
    const ours = ([key]) => key.startsWith("scarsheet:") && key !== PREVIEW_KEY;
    return Object.fromEntries(Object.entries(localStorage).filter(ours));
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

export function listen({ retry }) {
  byId("boot-retry").addEventListener("click", retry);
  byId("boot-rescue").addEventListener("click", rescue);
}
