// The page's side of the service worker, and the browser's offer to install the app.
import { useStoredArchives } from "./assets.js";
import { build } from "./build.js";

const CHECK_EVERY_MS = 30 * 60 * 1000;
const ANSWER_WITHIN_MS = 3000;
/** @type {WindowEventMap["beforeinstallprompt"] | null} */
let installPrompt = null;
let timer = 0;

/** Python reads this, and hears of each change through the window's `offlinechange` event. */
export const offline = {
  state: build.singleFile ? "file" : "unavailable", // Or "downloading", "ready" or "failed"
  updateWaiting: false,
  installable: false,
  acceptUpdate,
  install,
};

/** @param {Partial<typeof offline>} values */
function change(values) {
  if (Object.entries(values).every(([key, value]) => Reflect.get(offline, key) === value)) return;
  Object.assign(offline, values);
  dispatchEvent(new Event("offlinechange"));
}

function workers() {
  try {
    return build.singleFile ? undefined : navigator.serviceWorker;
  } catch {
    return undefined; // Blocked, with the rest of the site's storage.
  }
}

/** Whether the service worker served this page. Without one, asking the caches would only delay the start. */
export const isKept = () => Boolean(workers()?.controller);

/**
 * @param {ServiceWorker} worker
 * @param {{ running: string } | { accept: true }} message
 * @returns {Promise<{ ready?: boolean, update?: boolean }>}
 */
function ask(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** @param {ServiceWorkerRegistration} registration */
async function refresh(registration) {
  const { installing, waiting, active } = registration;
  const { ready, update } = active ? await ask(active, { running: build.version }) : {};
  if (ready) await useStoredArchives();
  if (active !== registration.active) return;
  const unready = installing || waiting ? "downloading" : "failed";
  change({ state: ready ? "ready" : unready, updateWaiting: Boolean(update) });
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  for (const worker of [registration.installing, registration.waiting]) {
    // Only once it is settled: a message to the old worker during the handover would keep that one alive.
    worker?.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(worker.state)) setTimeout(refresh, 0, registration);
    });
  }
}

/** Keep the site for offline use, and look for an update now and then. */
export async function keep() {
  try {
    const registration = await workers()?.register("worker.js", { updateViaCache: "none" });
    if (!registration) return;
    registration.onupdatefound = () => follow(registration);
    follow(registration);
    refresh(registration);
    // Registering again retries a first download that failed.
    const check = () => (registration.active ? registration.update().catch(() => {}) : keep());
    window.ononline = check;
    clearInterval(timer);
    timer = setInterval(check, CHECK_EVERY_MS);
  } catch (error) {
    change({ state: error instanceof TypeError ? "failed" : "unavailable" });
  }
}

/** Reload into the newest version that has been downloaded. */
async function acceptUpdate() {
  const worker = workers()?.controller;
  const patience = new Promise((resolve) => setTimeout(resolve, ANSWER_WITHIN_MS));
  if (worker) await Promise.race([ask(worker, { accept: true }), patience]);
  location.reload();
}

function install() {
  installPrompt?.prompt();
  installPrompt = null;
  change({ installable: false });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
  change({ installable: true });
});
addEventListener("appinstalled", () => change({ installable: false }));
