// One device's line to a room, over MQTT. web/app/platform/relay.py says what it promises.
import { equalBytes } from "@noble/ciphers/utils.js";
import mqtt from "mqtt";
import { envelopes } from "./envelope.js";
import { newRoom } from "./keys.js";

// A broker sends the will after one and a half times this long in silence.
const KEEPALIVE_SECONDS = 15;
const RETRY_MS = 2000;
const CONNECT_MS = 10_000;
const PROBE_MS = 3000;

/**
 * mqtt.js takes any bytes, though its types ask for Node's.
 * @param {Uint8Array} bytes
 */
const asBuffer = (bytes) => /** @type {Buffer} */ (bytes);

/**
 * @param {string} json The invitation and the identity
 * @param {string} willTopic
 * @param {Uint8Array} willContent
 * @param {(sender: string, topic: string, content: Uint8Array) => void} onMessage
 * @param {(status: string) => void} onStatus
 */
export function connect(json, willTopic, willContent, onMessage, onStatus) {
  /** @type {{ relay: string } & Parameters<typeof envelopes>[0]} */
  const settings = JSON.parse(json);
  const room = envelopes(settings);
  const address = new URL(settings.relay, location.href).href.replace(/^http/, "ws");
  const will = room.write(willTopic, willContent);
  // The same on every attempt, so that the broker ends a dead line before it accepts the new one.
  const clientId = newRoom().replace(/[-_]/g, "0");
  const listening = new AbortController();
  /** @type {Set<string>} */
  const places = new Set();
  let presence = willContent;
  let state = "";
  let heard = false;

  /**
   * Python runs after the client's own work, so that an error there cannot break the line.
   * @param {() => void} callback
   */
  const tell = (callback) => queueMicrotask(() => listening.signal.aborted || callback());

  /** @param {string} next */
  function become(next) {
    if (state !== next) tell(() => onStatus(next));
    state = next;
  }

  /**
   * @param {string} place
   * @param {Uint8Array} payload
   */
  function receive(place, payload) {
    if (!payload.length) return void places.delete(place);
    places.add(place);
    const message = room.read(place, payload);
    if (typeof message === "string") return tell(() => onStatus(message));
    const { sender, topic, content } = message;
    if (sender !== settings.public) return tell(() => onMessage(sender, topic, content));
    // The will of a line from before a reload can come late, and would show this device as gone.
    const isWill = topic === willTopic && equalBytes(content, willContent);
    if (isWill && !equalBytes(presence, willContent)) publish(topic, presence, true);
  }

  function dial() {
    const dialled = mqtt.connect(address, {
      clientId,
      keepalive: KEEPALIVE_SECONDS,
      reconnectPeriod: RETRY_MS,
      reconnectOnConnackError: true,
      connectTimeout: CONNECT_MS,
      resubscribe: false,
      queueQoSZero: false,
      timerVariant: "native", // The default starts a worker from a blob, which the page's policy forbids.
      will: { topic: will.place, payload: asBuffer(will.payload), retain: true, qos: 0 },
    });
    const ifCurrent = (/** @type {string} */ next) => dialled === client && become(next);
    dialled.on("connect", () => dialled.subscribe(room.filter, (error) => ifCurrent(error ? "offline" : "live")));
    dialled.on("close", () => ifCurrent("offline"));
    dialled.on("error", () => {}); // Each ends in "close", and another attempt.
    dialled.on("packetreceive", () => (heard = true));
    dialled.on("message", (place, payload) => dialled === client && receive(place, payload));
    return dialled;
  }

  function redial() {
    if (listening.signal.aborted) return;
    client.end(true);
    become("offline");
    client = dial();
  }

  /** A phone that slept or changed networks may hold a dead line, which only a ping shows. */
  function check() {
    if (document.hidden) return;
    if (state === "offline") return redial();
    if (state !== "live") return;
    heard = false;
    client.sendPing();
    setTimeout(() => heard || state !== "live" || redial(), PROBE_MS);
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} content
   * @param {boolean} retain
   */
  function publish(topic, content, retain) {
    if (state !== "live") return;
    if (topic === willTopic) presence = content;
    const { place, payload } = room.write(topic, content);
    places.add(place);
    client.publish(place, asBuffer(payload), { retain });
    client.stream.uncork(); // mqtt.js would wait for a timer, and so until this device has painted.
  }

  /** @param {string} place */
  function forget(place) {
    if (state === "live") client.publish(place, "", { retain: true });
  }

  let client = dial();
  become("connecting");
  for (const event of ["visibilitychange", "online", "offline"]) {
    addEventListener(event, check, { signal: listening.signal });
  }

  return {
    publish,
    clear: (/** @type {string} */ topic) => forget(room.placeOf(topic)),
    clearRoom: () => places.forEach(forget),
    close() {
      if (listening.signal.aborted) return;
      listening.abort();
      client.end(state !== "live");
      state = "closed";
    },
  };
}
