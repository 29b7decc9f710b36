// The client for playing together, which web/app/platform/mqtt.py loads on first use.
export { connect } from "./connection.js";
export { newIdentity, newKey, newRoom, sealFor, unseal } from "./keys.js";

/** What the page's server says of its own relay, as JSON. It is null on a static host, and offline. */
export async function ownRelay() {
  try {
    const response = await fetch("own-relay.json", { cache: "no-store", signal: AbortSignal.timeout(5000) });
    return JSON.stringify(await response.json());
  } catch {
    return "null";
  }
}
