// The first screen, which the build has already drawn. A tap on it is kept until Python can answer.
import { fetchGame } from "./assets.js";
import { byId } from "./elements.js";
import { say } from "./loading.js";

const app = byId("app");
/** @type {HTMLElement | null} */
let tapped = null;

/** Whether the app will open on its first screen, and not on a table or a link. */
export function isFirstScreen() {
  if (location.hash || !app.firstChild) return false;
  try {
    return !Object.keys(localStorage).some((key) => key.startsWith("scarsheet:table:"));
  } catch {
    return true;
  }
}

/** @param {Event} event */
function remember(event) {
  const button = /** @type {Element} */ (event.target).closest("[data-tap]");
  if (!(button instanceof HTMLElement)) return;
  tapped?.removeAttribute("aria-busy");
  tapped = button;
  button.setAttribute("aria-busy", "true");
  say("This opens as soon as the rules have loaded…");
  fetchGame(button.dataset.game);
}

export function show() {
  document.documentElement.setAttribute("data-welcome", "");
  app.addEventListener("click", remember);
}

/** Make the last early tap again, now that Python listens. */
export function finish() {
  app.removeEventListener("click", remember);
  const call = tapped?.dataset.tap;
  const button = [...app.querySelectorAll("button")].find((one) => call && one.dataset.tap === call);
  queueMicrotask(() => button?.click());
}
