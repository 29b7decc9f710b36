// The last rendered page, kept so that a returning player sees their sheet before Python starts.
import { build } from "./build.js";
import { byId } from "./elements.js";

export const PREVIEW_KEY = "scarsheet:preview";
const MAX_CHARACTERS = 150_000;
const PAUSE_MS = 600;
const app = byId("app");
let timer = 0;

function write() {
  if (!timer) return;
  clearTimeout(timer);
  timer = 0;
  const preview = JSON.stringify({ build: build.version, attributes: attributes(), html: inSight() });
  try {
    // Removed first, so that no stale preview stays when the new one does not fit.
    localStorage.removeItem(PREVIEW_KEY);
    if (preview.length <= MAX_CHARACTERS) localStorage.setItem(PREVIEW_KEY, preview);
  } catch {
    // Full or blocked storage costs only the preview.
  }
}

function inSight() {
  const copy = /** @type {Element} */ (app.cloneNode(true));
  for (const pane of copy.querySelectorAll("[hidden] > .pane")) pane.replaceChildren();
  return copy.innerHTML;
}

// The app may choose a theme or a layout with attributes on these.
const themed = () => [document.documentElement, document.body, app];

function attributes() {
  /** @param {Attr} attribute */
  const kept = ({ name }) => /^(class$|data-(?!ready$))/.test(name);
  return themed().map((node) => [...node.attributes].filter(kept).map(({ name, value }) => [name, value]));
}

export function keep() {
  clearTimeout(timer);
  timer = setTimeout(write, PAUSE_MS);
}

/** Draw the kept page, and say whether there was one. A fragment asks for some other page. */
export function show() {
  try {
    /** @type {{ build: string, attributes: [string, string][][], html: string } | null} */
    const preview = JSON.parse(localStorage.getItem(PREVIEW_KEY) ?? "null");
    if (preview?.build !== build.version || !preview.html || location.hash) return false;
    themed().forEach((node, i) => preview.attributes[i].forEach((pair) => node.setAttribute(...pair)));
    app.innerHTML = preview.html;
    document.documentElement.setAttribute("data-preview", "");
    return true;
  } catch {
    return false;
  }
}

addEventListener("pagehide", write);
document.addEventListener("visibilitychange", write);
